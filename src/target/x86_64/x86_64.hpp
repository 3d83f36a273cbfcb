// x86-64-v3, in AT&T syntax. r11 is scratch and r15 holds the heap pointer. Programs are linked at fixed, low
// addresses, so a symbol fits an immediate.
#pragma once

#include "machine/target.hpp"

namespace mincc::target {

class X86_64 final : public machine::Target {
 public:
  X86_64();

  // select.cpp
  void select(machine::Selection& selection, const ir::Instruction& instruction) const override;
  std::string jump_table(machine::Selection& selection, ir::ValueId index) const override;
  std::string call(machine::Selection& selection, const machine::Callee& callee) const override;
  std::string reserve(machine::Selection& selection, std::int64_t bytes) const override;
  std::string barrier(machine::Selection& selection, const ir::Instruction& store) const override;

  // conditions.cpp
  std::string branch(machine::Selection& selection, ir::Condition condition, ir::ValueId left,
                     ir::ValueId right) const override;
  static void select_comparison(machine::Selection& selection, const ir::Instruction& comparison);
  static void select_choice(machine::Selection& selection, const ir::Instruction& choice);

  // syntax.cpp
  std::string_view register_name(machine::Register reg, machine::Width width) const override;
  std::string memory_operand(const machine::Place& place, machine::SymbolTable& symbols) const override;
  std::string move(const machine::Place& to, const machine::Place& from,
                   machine::SymbolTable& symbols) const override;
  std::string jump(std::string_view label, bool is_far) const override;
  std::string open_frame(std::int64_t bytes) const override;
  std::string close_frame(std::int64_t bytes) const override;
  machine::InstructionClass classify(std::string_view line) const override;
  std::string count(std::string_view address) const override;

  static constexpr machine::Register rax = 0, rdx = 2;
};

}  // namespace mincc::target
