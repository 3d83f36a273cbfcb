// What a pass needs to know in order to move an instruction out of a loop.
#pragma once

#include "opt/loop_form.hpp"
#include "opt/memory.hpp"

namespace mincc::opt {

/// What a loop writes.
class LoopStores {
 public:
  LoopStores(const Function& function, const Loop& loop, const Aliasing& aliasing, const Context& context);

  bool leave_alone(const Place& place) const;
  /// Whether every write that may touch `place` is a store to exactly that place.
  bool change_only_directly(const Place& place) const;

 private:
  const Aliasing& aliasing_;
  std::vector<Place> stores_;
  AliasSet other_writes_;
};

/// Follows the first turn of a loop, block by block in order, and knows what has been passed so far. A
/// guarded instruction may move in front of the loop only if nothing that stays behind could be its guard.
class FirstTurn {
 public:
  FirstTurn(const Function& function, const LoopNest& nest, LoopId loop)
      : function_(function), nest_(nest), loop_(loop) {}

  void enter(Label label);
  /// Notes an instruction that stays in the loop.
  void pass(const Instruction& instruction);

  /// Whether the block runs on each turn that goes round.
  bool is_on_every_turn() const { return nest_.dominators.dominates(label_, nest_.latch(loop_)); }
  /// Whether only a failed bounds check can keep the first turn from getting here.
  bool is_reached_but_for_bounds() const { return !may_have_left_ && is_on_every_turn(); }
  bool is_unguarded(const Instruction& instruction) const;
  /// Whether the first turn gets here, and has had no effect.
  bool is_untouched() const { return is_reached_but_for_bounds() && !passed_bounds_check_ && !passed_write_; }

 private:
  const Function& function_;
  const LoopNest& nest_;
  const LoopId loop_;
  Label label_;
  bool may_have_left_ = false, passed_bounds_check_ = false, passed_write_ = false;
};

}  // namespace mincc::opt
