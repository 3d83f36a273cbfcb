// Natural loops. A loop has a header, which dominates it, and latches, which jump back to the header. A cycle
// with several ways in is not a loop here.
#pragma once

#include "blocks/dominators.hpp"

namespace mincc::blocks {

using LoopId = Id<struct LoopTag>;

struct Loop {
  Label header;
  Labels latches;
  LoopId parent;
  int depth = 1;
  bool is_innermost = true;
  /// In order, so the header is first. Blocks of inner loops are included.
  std::vector<Label> blocks;
};

class Loops {
 public:
  Loops(const Function& function, const Dominators& dominators);

  /// A loop comes before the loops around it.
  IdRange<LoopId> ids() const { return loops_.ids(); }
  std::size_t size() const { return loops_.size(); }
  const Loop& operator[](LoopId loop) const { return loops_[loop]; }

  /// The innermost loop that a block is in, or none.
  LoopId innermost(Label label) const {
    return label.index < innermost_.size() ? innermost_[label] : LoopId();
  }
  int depth(Label label) const { return innermost(label) ? loops_[innermost(label)].depth : 0; }
  bool is_header(Label label) const { return innermost(label) && loops_[innermost(label)].header == label; }
  bool contains(LoopId loop, Label label) const;

 private:
  void add_loop(const Function& function, Label header, const Labels& latches);

  IdVector<LoopId, Loop> loops_;
  IdVector<Label, LoopId> innermost_;
};

/// Whether any edge leads back, which is a quick way to skip a function without loops.
bool has_cycle(const Function& function);

/// Whether every cycle is a loop.
bool is_reducible(const Function& function, const Dominators& dominators);

}  // namespace mincc::blocks
