// Takes the two pictures of a function that make a FunctionView.
#pragma once

#include "machine/regalloc/liveness.hpp"
#include "machine/target.hpp"
#include "machine/view.hpp"

namespace mincc::machine {

class ViewBuilder {
 public:
  /// To be called before allocation.
  ViewBuilder(const Code& code, const Liveness& liveness, const Target& target, SymbolTable& symbols);
  /// To be called after it.
  FunctionView finish();

 private:
  std::uint32_t index_of(ValueId variable);
  std::string name_of(ValueId value);
  FunctionView::Values variables(const std::vector<ValueId>& values);
  FunctionView::Line phi_line(const ir::Instruction& phi);
  FunctionView::Line selected_line(const Instruction& instruction, Label label);
  void note_place(const Operand& definition);

  const Code& code_;
  const Target& target_;
  SymbolTable& symbols_;
  FunctionView view_;
  ir::UniqueNames names_;
  std::unordered_map<ValueId, std::uint32_t> indexes_;
};

}  // namespace mincc::machine
