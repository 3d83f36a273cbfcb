// Which blocks lead to, or follow from, some chosen blocks.
#pragma once

#include "blocks/function.hpp"

namespace mincc::machine {

enum class Direction { Forward, Backward };

/// The blocks for which `is_start` holds, and all that can be reached from them.
template <class Predicate>
IdSet<blocks::Label> reachable(const blocks::Function& function, Direction direction, Predicate is_start) {
  IdSet<blocks::Label> reached(function.blocks.size());
  std::vector<blocks::Label> pending;
  const auto reach = [&](blocks::Label label) {
    if (reached.insert(label)) pending.push_back(label);
  };
  for (const blocks::Label label : function.labels())
    if (is_start(label)) reach(label);
  while (!pending.empty()) {
    const blocks::Block& block = function[pending.back()];
    pending.pop_back();
    for (const blocks::Label next : direction == Direction::Forward ? block.exit.targets : block.predecessors)
      reach(next);
  }
  return reached;
}

}  // namespace mincc::machine
