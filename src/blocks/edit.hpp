// Edits to the graph of blocks that keep exits, predecessors and Phis in step. Those that add a block
// invalidate references to blocks. A pass that changes edges ends with `renumber`.
#pragma once

#include "blocks/function.hpp"

namespace mincc::blocks {

Label add_block(Function& function);

/// Gives `from`, which has no edges yet, its exit. The caller appends an operand to each Phi of the targets.
void set_exit(Function& function, Label from, Exit exit);

/// Which operand of the block's Phis belongs to `predecessor`.
std::size_t predecessor_index(const Block& block, Label predecessor);

/// The operands that the Phis of `block` take on the edge from `predecessor`.
ir::Values phi_arguments(const Block& block, Label predecessor);

/// These two change only the receiving end of an edge: the predecessors and the Phis.
void add_predecessor(Block& block, Label predecessor, const ir::Values& phi_arguments);
void remove_predecessor(Block& block, Label predecessor);

/// The same for the sending end.
void replace_target(Block& block, Label old_target, Label new_target);

/// Appends the instructions and the exit of the block that `label` jumps to, which has no Phis and no other
/// predecessor.
void absorb_successor(Function& function, Label label);

/// Drops all the edges that leave `from` but the one to `target`, which becomes a Jump.
void keep_only_edge(Function& function, Label from, Label target);

/// Makes the edge from `from` to `old_target` lead to `new_target`, whose Phis get `phi_arguments`. Goes
/// through a new block if there is such an edge already.
void redirect_edge(Function& function, Label from, Label old_target, Label new_target,
                   const ir::Values& phi_arguments);

/// Puts a new empty block on an edge, and returns it.
Label split_edge(Function& function, Label from, Label to);

/// Puts one new block on the edges from `sources` to `to`, with the Phis that this takes, and returns it.
Label merge_edges(Function& function, const Labels& sources, Label to);

/// Copies `region`, which is in order and is entered only at its first block, for the edges from `sources`
/// to that block. The copies get consecutive labels; returns the first. They define the same variables as
/// the originals, so the pass must end with `restore_ssa`.
Label copy_region(Function& function, const std::vector<Label>& region, const Labels& sources);

/// Splits each edge from a block with several successors to one with several predecessors or with Phis.
/// Renumbers.
void split_critical_edges(Function& function);

/// Moves the instructions from `position` on, and the exit, to a new block, which it returns. Leaves `label`
/// without an exit.
Label split_block(Function& function, Label label, std::size_t position);

/// The reachable blocks, each before its successors but for edges that close a cycle.
std::vector<Label> reverse_postorder(const Function& function);

/// Drops the unreachable blocks and puts the others in reverse postorder. Returns whether any was dropped.
bool renumber(Function& function);

/// Adds an instruction at the end of a block that does not end in a call, and returns its new result.
ir::ValueId append(Function& function, Label label, ir::Opcode opcode, ir::Type type, ir::Values operands,
                   Location location = {});

/// Leaves a blank in place of an instruction, so that pointers to its neighbours stay good.
inline void erase(ir::Instruction& instruction) { instruction = {}; }
inline bool is_erased(const ir::Instruction& instruction) {
  return instruction.opcode == ir::Opcode::Mov && instruction.results.empty();
}
void remove_erased(Function& function);

/// Replacements of values by others, collected during a pass and made in one sweep.
class Substitution {
 public:
  void replace(ir::ValueId old_value, ir::ValueId new_value);
  /// What stands for `value` in the end, following replacements of replacements.
  ir::ValueId operator()(ir::ValueId value) {
    return value.index < replacements_.size() && replacements_[value] ? follow(value) : value;
  }
  void apply(ir::Values& operands) {
    for (ir::ValueId& operand : operands) operand = (*this)(operand);
  }
  void apply(Function& function);
  bool empty() const { return replacements_.empty(); }

 private:
  ir::ValueId follow(ir::ValueId value);
  IdVector<ir::ValueId, ir::ValueId> replacements_;
};

}  // namespace mincc::blocks
