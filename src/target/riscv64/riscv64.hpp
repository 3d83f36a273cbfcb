// RISC-V, RV64GC. t0 and t1 are scratch; s10 and s11 hold the heap's limit and pointer.
#pragma once

#include "machine/target.hpp"

namespace mincc::target {

class Riscv64 final : public machine::Target {
 public:
  Riscv64();

  // select.cpp
  void prepare(blocks::Function& function) const override;
  void select(machine::Selection& selection, const ir::Instruction& instruction) const override;
  std::string branch(machine::Selection& selection, ir::Condition condition, ir::ValueId left,
                     ir::ValueId right) const override;
  std::string jump_table(machine::Selection& selection, ir::ValueId index) const override;
  std::string call(machine::Selection& selection, const machine::Callee& callee) const override;
  std::string reserve(machine::Selection& selection, std::int64_t bytes) const override;
  std::string barrier(machine::Selection& selection, const ir::Instruction& store) const override;

  // syntax.cpp
  std::string_view register_name(machine::Register reg, machine::Width width) const override;
  std::string move(const machine::Place& to, const machine::Place& from,
                   machine::SymbolTable& symbols) const override;
  std::string jump(std::string_view label, bool is_far) const override;
  std::string open_frame(std::int64_t bytes) const override;
  std::string close_frame(std::int64_t bytes) const override;
  std::optional<std::string> fuse(std::string_view line, std::string_view next) const override;
  machine::InstructionClass classify(std::string_view line) const override;
  std::string count(std::string_view address) const override;

  static bool is_immediate(std::int64_t n) { return n >= -2048 && n < 2048; }
  /// `result = base + n`, for any n. May change t0.
  static std::string add_constant(std::string_view result, std::string_view base, std::int64_t n);
};

}  // namespace mincc::target
