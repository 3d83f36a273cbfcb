// The iterative algorithm of Cooper, Harvey and Kennedy. In reverse postorder a block's dominators have
// smaller labels than it has, so two paths up the tree meet by always stepping from the larger label.
#include "blocks/dominators.hpp"

#include <utility>

namespace mincc::blocks {

Dominators::Dominators(const Function& function) : nodes_(function.blocks.size()) {
  find_parents(function);
  number_subtrees();
}

Label Dominators::common_ancestor(Label left, Label right) const {
  while (left != right) {
    Label& larger = left > right ? left : right;
    larger = parent(larger);
  }
  return left;
}

void Dominators::find_parents(const Function& function) {
  for (bool changed = true; std::exchange(changed, false);) {
    // For each block, the last join that it was walked through for. A later path to that join stops there, so
    // a join of a thousand branches off one chain walks the chain once.
    IdVector<Label, Label> walked_for(nodes_.size());
    for (const Label join : function.labels()) {
      Label ancestor;
      for (Label runner : function[join].predecessors) {
        if (runner != entry && !parent(runner)) continue;
        while (ancestor && runner > ancestor && std::exchange(walked_for[runner], join) != join)
          runner = parent(runner);
        if (!ancestor)
          ancestor = runner;
        else if (runner < ancestor)
          ancestor = common_ancestor(ancestor, runner);
      }
      changed |= std::exchange(nodes_[join].parent, ancestor) != ancestor;
    }
  }
}

void Dominators::number_subtrees() {
  for (std::size_t index = nodes_.size(); index-- > 1;)
    nodes_[parent(Label(index))].size += nodes_[Label(index)].size;

  preorder_.resize(nodes_.size());
  IdVector<Label, std::uint32_t> next_child_position(nodes_.size());
  for (const Label label : nodes_.ids()) {
    Node& node = nodes_[label];
    if (node.parent) {
      node.position = next_child_position[node.parent];
      next_child_position[node.parent] += node.size;
    }
    next_child_position[label] = node.position + 1;
    preorder_[node.position] = label;
  }
}

}  // namespace mincc::blocks
