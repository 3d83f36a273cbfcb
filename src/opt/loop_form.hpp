// The form in which the loop passes want their loops, and what they ask about them.
#pragma once

#include "blocks/def_use.hpp"
#include "blocks/loops.hpp"
#include "opt/orderings.hpp"

namespace mincc::opt {

using blocks::Loop;
using blocks::LoopId;

/// For each loop, the classes that it, or a loop inside it, may write.
IdVector<LoopId, AliasSet> loop_writes(const Function& function, const blocks::Loops& loops,
                                       const Context& context);

/// The loops of a function, after giving each one latch, and one preheader: a block that is the only way into
/// the loop and leads nowhere else.
struct LoopNest {
  explicit LoopNest(Function& function);

  Label latch(LoopId loop) const { return loops[loop].latches.front(); }
  Label preheader(LoopId loop) const { return dominators.parent(loops[loop].header); }
  /// Whether the block has an edge out of the loop.
  bool exits(const Function& function, LoopId loop, Label label) const;
  std::size_t size(const Function& function, LoopId loop) const;

  blocks::Dominators dominators;
  blocks::Loops loops;
  bool added_blocks = false;
};

/// A Phi of a loop's header that moves by the same step each turn, and that the latch compares with a limit.
struct Counter {
  ValueId phi, first, step;
  /// What holds when the loop goes round again. Its left is the Phi or the Phi's next value, and its right is
  /// defined outside the loop.
  Test again;
};

/// The last test that is passed on the way from `latch` back to `header`, if it is in the latch or just
/// before.
std::optional<Test> test_to_go_round(const Function& function, Label latch, Label header);

/// Needs a loop with one latch and one way in.
std::optional<Counter> find_counter(const Function& function, const blocks::Loops& loops, LoopId loop,
                                    const blocks::Definitions& definitions);

}  // namespace mincc::opt
