// The steps of the back end. Callees are compiled before their callers, so that a call is known to destroy
// only the registers that the callee really uses.
#include "machine/compile.hpp"

#include "blocks/call_graph.hpp"
#include "blocks/edit.hpp"
#include "blocks/frequency.hpp"
#include "machine/crowding.hpp"
#include "machine/emit/data.hpp"
#include "machine/emit/function.hpp"
#include "machine/frame.hpp"
#include "machine/regalloc/allocate.hpp"
#include "machine/select/select.hpp"
#include "machine/view_builder.hpp"
#include "support/diagnostic.hpp"

namespace mincc::machine {
namespace {

/// A larger frame could step over the guard at the end of the stack.
constexpr std::uint32_t most_slots = 500'000;
/// Half a megabyte, if each of these became five machine instructions.
constexpr std::size_t large_program_instructions = 25'000;

Registers usable_registers(Registers registers, int limit) {
  for (std::vector<Register>& bank : registers.allocatable)
    if (limit > 0 && limit < std::ssize(bank)) bank.resize(std::max(limit, fewest_registers));
  return registers;
}

bool is_large(const blocks::Program& program) {
  std::size_t size = 0;
  for (const blocks::Function& function : program.functions) {
    for (const blocks::Block& block : function.blocks) {
      size += 1 + block.phis.size() * block.predecessors.size();
      for (const ir::Instruction& instruction : block.body) size += 1 + instruction.operands.size() / 3;
    }
  }
  return size > large_program_instructions;
}

class Compiler {
 public:
  Compiler(blocks::Program& program, const Target& target, const Sources& sources, const Options& options)
      : program_(program), target_(target), sources_(sources), options_(options) {}

  Listing run() {
    for (blocks::Function& function : program_.functions) relieve_crowding(function);
    writer_.code(target_.syntax.preamble);
    writer_.code(".text; .Lcode:");
    for (const std::vector<ir::SymbolId>& group : calls_.components()) compile_group(group);
    write_tables();
    return std::move(writer_.listing());
  }

 private:
  blocks::Function& function_of(ir::SymbolId symbol) { return program_.functions[calls_[symbol].position]; }

  /// Functions that call each other share a summary. Meanwhile they assume that all registers are destroyed.
  void compile_group(const std::vector<ir::SymbolId>& group) {
    for (const ir::SymbolId symbol : group) summaries_[symbol].needs_site = false;
    const bool has_sites = std::ranges::any_of(
        group, [&](ir::SymbolId symbol) { return needs_site(function_of(symbol), summaries_); });
    for (const ir::SymbolId symbol : group) summaries_[symbol] = {RegisterSet::all(), has_sites, has_sites};

    Summary summary{{}, false, has_sites};
    const auto is_in_group = [&](ir::SymbolId callee) {
      return calls_[callee].component == calls_[group.front()].component;
    };
    for (const ir::SymbolId symbol : group) summarise(compile(function_of(symbol)), is_in_group, summary);
    for (const ir::SymbolId symbol : group) summaries_[symbol] = summary;
  }

  Code compile(blocks::Function& function) {
    target_.prepare(function);
    blocks::split_critical_edges(function);
    const blocks::Dominators dominators(function);
    const blocks::Loops loops(function, dominators);
    const IdVector<Label, float> frequencies = blocks::estimate_frequencies(function, loops);

    Code code =
        select_instructions(function, {target_, registers_, summaries_, symbols_, buffer_, is_large_});
    for (const Label label : code.labels()) code[label].frequency = frequencies[label];
    const Liveness liveness = compute_liveness(code);
    std::optional<ViewBuilder> view;
    if (options_.observer) view.emplace(code, liveness, target_, symbols_);

    allocate_registers(code, registers_, dominators, loops, liveness);
    if (code.slot_count > most_slots)
      throw CompileError(function.location, fmt::format("more than {} values are live at once", most_slots));
    place_frame(code);
    if (options_.verify) check_allocation(code, symbols_.name(function.symbol));
    drop_empty_frame(code, target_.frame);
    if (view) options_.observer(view->finish());

    write_function(code, lay_out(code, loops), {target_, symbols_, writer_, sites_});
    return code;
  }

  void write_tables() {
    writer_.blank_line();
    writer_.listing().begin_section("data");
    const std::size_t root_count = write_data(writer_, program_.symbols, used_, symbols_);
    if (buffer_.bytes > 0) {
      writer_.code(".bss; .p2align 3");
      writer_.label(symbols_.name(buffer_.symbol));
      writer_.directive(".zero {}", buffer_.bytes);
    }
    writer_.code(".section .rodata; .p2align 3");
    for (std::size_t index = 0; index < symbols_.literals().size(); ++index) {
      writer_.label(SymbolTable::literal_label(index));
      writer_.directive(".8byte {}", symbols_.literals()[index]);
    }
    sites_.write(writer_);
    if (options_.profile) writer_.profile().write_tables(writer_);

    writer_.code(".section .mincc_program,\"a\"; .p2align 3; .globl mincc_program; mincc_program:");
    writer_.directive(".8byte {}, {}", symbols_.name(program_.main),
                      program_.uncaught ? symbols_.name(program_.uncaught) : "0");
    writer_.directive(".8byte .Lcode, .Lsites, {}, .Llayouts, .Llocations, .Lroots, {}", sites_.size(),
                      root_count);
    writer_.directive(".8byte {}, {}", options_.profile ? ".Lprofile" : "0",
                      writer_.profile().function_count());
    writer_.directive(".section .note.GNU-stack,\"\",@progbits");
  }

  blocks::Program& program_;
  const Target& target_;
  const Sources& sources_;
  const Options& options_;

  OverflowBuffer buffer_{program_.symbols.add({Name("overflow_buffer"), ir::StaticArray()})};
  const Registers registers_ = usable_registers(target_.registers, options_.registers);
  const blocks::CallGraph calls_{program_};
  const IdSet<ir::SymbolId> used_ = blocks::used_symbols(program_);
  const bool is_large_ = options_.profile || is_large(program_);
  Summaries summaries_{program_.symbols.size()};
  SymbolTable symbols_{program_.symbols};
  Writer writer_{target_, sources_, options_};
  SiteTable sites_{sources_};
};

}  // namespace

Listing compile(blocks::Program program, const Target& target, const Sources& sources,
                const Options& options) {
  return Compiler(program, target, sources, options).run();
}

}  // namespace mincc::machine
