// A function as a map from labels to basic blocks, in SSA form.
//
// This is plain data: a pass edits the vectors, and uses edit.hpp for edges. What can be worked out from it
// (def_use.hpp, dominators.hpp, loops.hpp) is computed by the pass that wants it. Between passes:
//   - labels are dense and in reverse postorder from `entry`, so every block is reachable, and a loop over
//     labels meets definitions before uses, but for Phi operands (`renumber` restores this);
//   - the entry has no predecessors, and at most one edge leads from one block to another;
//   - operand i of a Phi belongs to predecessor i.
#pragma once

#include "ir/symbol.hpp"

namespace mincc::blocks {

using Label = Id<struct LabelTag>;
using Labels = boost::container::small_vector<Label, 2>;

constexpr Label entry{0};

enum class ExitKind : std::uint8_t {
  Unreachable,  ///< control never gets here
  Jump,         ///< to targets[0]
  If,           ///< to targets[0] if `operands[0] condition operands[1]`, else to targets[1]
  Switch,  ///< to targets[cases[n]], for the Int n (or the Word 2n) in operands[0], always within `cases`
  Ret,     ///< returns the operands
  Raise,   ///< raises operands[0] to the caller
  /// The last instruction of the body is an ApplyDir or ApplyCls that takes over this function's frame. It
  /// binds no results: they go to the caller.
  TailCall,
  /// The last instruction of the body is an ApplyDir or ApplyCls. If it returns, control goes to targets[0].
  /// If it raises, it defines no results, and control goes to the landing block targets[1], which binds the
  /// exception to `caught`. Neither target has Phis or another predecessor.
  Invoke,
};

struct Exit {
  ExitKind kind = ExitKind::Unreachable;
  ir::Values operands;
  Labels targets;  ///< all different
  ir::Condition condition = ir::Condition::Equal;
  std::vector<std::uint32_t> cases;
  bool reraise = false;  ///< whether a Raise continues the backtrace of the exception
  Location location;

  static Exit jump(Label target) { return {ExitKind::Jump, {}, {target}}; }
  static Exit branch(ir::Condition condition, ir::ValueId left, ir::ValueId right, Label yes, Label no) {
    return {ExitKind::If, {left, right}, {yes, no}, condition};
  }
};

struct Block {
  Labels predecessors;
  ir::ValueId caught;    ///< only in a landing block
  bool is_cold = false;  ///< a hint that it seldom runs
  std::vector<ir::Instruction> phis;
  /// A Check, or a call that does not end in Invoke, raises to this function's caller.
  std::vector<ir::Instruction> body;
  Exit exit;

  /// Whether the last instruction of the body belongs to the exit, and must stay last.
  bool ends_in_call() const { return exit.kind == ExitKind::TailCall || exit.kind == ExitKind::Invoke; }
};

struct Function {
  ir::SymbolId symbol;
  Location location;
  ir::Inlining inlining = ir::Inlining::Default;
  ir::Values parameters;
  ir::Types results;
  ir::ValueTable values;
  IdVector<Label, Block> blocks;

  Block& operator[](Label label) { return blocks[label]; }
  const Block& operator[](Label label) const { return blocks[label]; }
  IdRange<Label> labels() const { return blocks.ids(); }
};

struct Program {
  /// May hold symbols that nothing uses any more, among them Code without a function.
  ir::Symbols symbols;
  std::vector<Function> functions;
  ir::SymbolId main;      ///< takes and returns nothing
  ir::SymbolId uncaught;  ///< takes the exception that `main` raised; may be none in a hand-written program
};

/// Calls `visit` on each operand in a block, which it may change if the block is not const.
template <class AnyBlock, class Visit>
void for_each_operand(AnyBlock& block, Visit visit) {
  for (auto& phi : block.phis)
    for (auto& operand : phi.operands) visit(operand);
  for (auto& instruction : block.body)
    for (auto& operand : instruction.operands) visit(operand);
  for (auto& operand : block.exit.operands) visit(operand);
}

/// Calls `visit` on each value that a block defines, in order.
template <class AnyBlock, class Visit>
void for_each_definition(AnyBlock& block, Visit visit) {
  if (block.caught) visit(block.caught);
  for (auto& phi : block.phis) visit(phi.results.front());
  for (auto& instruction : block.body)
    for (auto& result : instruction.results) visit(result);
}

}  // namespace mincc::blocks
