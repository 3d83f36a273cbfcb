#include "machine/emit/profile.hpp"

#include <fmt/format.h>

#include "machine/emit/writer.hpp"

namespace mincc::machine {

std::string Profile::begin_run() {
  is_in_run_ = true;
  runs_.emplace_back();
  return target_.count(fmt::format(".Lcounters+{}", (runs_.size() - 1) * ir::word_bytes));
}

std::string Profile::begin_function(const std::string& symbol) {
  functions_.push_back({symbol, runs_.size()});
  return begin_run();
}

std::string Profile::count(std::string_view instruction) {
  std::string counting = is_in_run_ ? "" : begin_run();
  const InstructionClass kind = target_.classify(instruction);
  ++runs_.back()[static_cast<std::size_t>(kind)];
  is_in_run_ = kind != InstructionClass::Branch && kind != InstructionClass::Call;
  return counting;
}

void Profile::write_tables(Writer& writer) const {
  writer.code(".bss; .p2align 3; .Lcounters:");
  writer.directive(".zero {}", runs_.size() * ir::word_bytes);
  writer.code(".section .rodata; .p2align 3; .Lprofile:");
  for (std::size_t index = 0; index < functions_.size(); ++index) {
    const std::size_t first = functions_[index].first_run;
    const std::size_t end = index + 1 < functions_.size() ? functions_[index + 1].first_run : runs_.size();
    writer.directive(".8byte .Lname{}, .Lcounters+{}, .Lruns+{}, {}", index, first * ir::word_bytes,
                     first * sizeof(Run), end - first);
  }
  writer.label(".Lruns");
  for (const Run& run : runs_) writer.directive(".4byte {}", fmt::format("{}", fmt::join(run, ", ")));
  for (std::size_t index = 0; index < functions_.size(); ++index) {
    const std::string& symbol = functions_[index].symbol;
    writer.label(fmt::format(".Lname{}", index));
    writer.directive(".asciz {}", quoted(SymbolTable::plain_name(symbol)));
  }
}

}  // namespace mincc::machine
