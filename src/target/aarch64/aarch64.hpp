// AArch64. x16 and x17 are scratch; x27 and x28 hold the heap's limit and pointer.
#pragma once

#include "machine/target.hpp"

namespace mincc::target {

class Aarch64 final : public machine::Target {
 public:
  Aarch64();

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
  std::size_t reach(std::string_view text) const override;
  std::string open_frame(std::int64_t bytes) const override;
  std::string close_frame(std::int64_t bytes) const override;
  machine::InstructionClass classify(std::string_view line) const override;
  std::string count(std::string_view address) const override;

  // pairs.cpp
  std::optional<std::string> fuse(std::string_view line, std::string_view next) const override;
};

}  // namespace mincc::target
