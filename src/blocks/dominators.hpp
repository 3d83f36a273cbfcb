// The dominator tree: a block dominates another if every path from the entry to the other passes through it.
#pragma once

#include "blocks/function.hpp"

namespace mincc::blocks {

class Dominators {
 public:
  /// Needs the labels in reverse postorder.
  explicit Dominators(const Function& function);

  /// The immediate dominator; none for the entry.
  Label parent(Label label) const { return nodes_[label].parent; }
  /// A block dominates itself. Takes constant time.
  bool dominates(Label ancestor, Label label) const {
    return nodes_[label].position - nodes_[ancestor].position < nodes_[ancestor].size;
  }
  /// The nearest block that dominates both.
  Label common_ancestor(Label left, Label right) const;
  /// All blocks, each followed by those that it dominates. Siblings are in the order of their labels, so a
  /// block also comes after all its predecessors, but for those that close a cycle.
  const std::vector<Label>& preorder() const { return preorder_; }

 private:
  struct Node {
    Label parent;
    std::uint32_t position = 0;  ///< in the preorder
    std::uint32_t size = 1;      ///< of the subtree
  };
  void find_parents(const Function& function);
  void number_subtrees();

  IdVector<Label, Node> nodes_;
  std::vector<Label> preorder_;
};

}  // namespace mincc::blocks
