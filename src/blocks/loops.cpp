#include "blocks/loops.hpp"

namespace mincc::blocks {

Loops::Loops(const Function& function, const Dominators& dominators) : innermost_(function.blocks.size()) {
  for (std::size_t index = function.blocks.size(); index-- > 0;) {
    const Label header(index);
    Labels latches;
    for (const Label predecessor : function[header].predecessors)
      if (dominators.dominates(header, predecessor)) latches.push_back(predecessor);
    if (!latches.empty()) add_loop(function, header, latches);
  }
  for (std::size_t index = loops_.size(); index-- > 0;)
    if (Loop& loop = loops_[LoopId(index)]; loop.parent) loop.depth = loops_[loop.parent].depth + 1;
  for (const Label label : function.labels())
    for (LoopId loop = innermost_[label]; loop; loop = loops_[loop].parent)
      loops_[loop].blocks.push_back(label);
}

/// Walks back from the latches to the header. The inner loops are known already, and are stepped over.
void Loops::add_loop(const Function& function, Label header, const Labels& latches) {
  const LoopId loop = innermost_[header] = loops_.add({header, latches});
  std::vector<Label> pending(latches.begin(), latches.end());
  while (!pending.empty()) {
    Label label = pending.back();
    pending.pop_back();
    if (LoopId inner = innermost_[label]) {
      while (loops_[inner].parent) inner = loops_[inner].parent;
      if (inner == loop) continue;
      loops_[inner].parent = loop;
      loops_[loop].is_innermost = false;
      label = loops_[inner].header;
    } else {
      innermost_[label] = loop;
    }
    pending.insert(pending.end(), function[label].predecessors.begin(), function[label].predecessors.end());
  }
}

bool Loops::contains(LoopId loop, Label label) const {
  LoopId around = innermost(label);
  while (around < loop) around = loops_[around].parent;
  return around == loop;
}

bool is_reducible(const Function& function, const Dominators& dominators) {
  for (const Label label : function.labels())
    for (const Label target : function[label].exit.targets)
      if (target <= label && !dominators.dominates(target, label)) return false;
  return true;
}

bool has_cycle(const Function& function) {
  for (const Label label : function.labels())
    for (const Label target : function[label].exit.targets)
      if (target <= label) return true;
  return false;
}

}  // namespace mincc::blocks
