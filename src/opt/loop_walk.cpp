#include "opt/loop_walk.hpp"

namespace mincc::opt {

LoopStores::LoopStores(const Function& function, const Loop& loop, const Aliasing& aliasing,
                       const Context& context)
    : aliasing_(aliasing) {
  constexpr std::size_t most_stores = 48;
  for (const Label label : loop.blocks) {
    for (const Instruction& instruction : function[label].body) {
      if (is_store(instruction) && stores_.size() < most_stores)
        stores_.push_back(place_of(function, instruction));
      else if (ir::effects(instruction).writes)
        other_writes_ |= context.behaviour(function, instruction).writes;
    }
  }
}

bool LoopStores::leave_alone(const Place& place) const {
  return !other_writes_.contains(place.access.alias) &&
         std::ranges::none_of(stores_,
                              [&](const Place& store) { return aliasing_.may_overlap(store, place); });
}

bool LoopStores::change_only_directly(const Place& place) const {
  return !other_writes_.contains(place.access.alias) && std::ranges::all_of(stores_, [&](const Place& store) {
    return store == place || !aliasing_.may_overlap(store, place);
  });
}

void FirstTurn::enter(Label label) {
  may_have_left_ |=
      (label_ && nest_.exits(function_, loop_, label_)) || nest_.loops.innermost(label) != loop_;
  label_ = label;
}

void FirstTurn::pass(const Instruction& instruction) {
  const ir::Effects effects = ir::effects(instruction);
  const bool checks_bounds = instruction.opcode == Opcode::Check && instruction.condition == Condition::Below;
  passed_bounds_check_ |= checks_bounds;
  passed_write_ |= effects.writes;
  may_have_left_ |= (effects.raises && !checks_bounds) || (effects.writes && ir::is_call(instruction.opcode));
}

bool FirstTurn::is_unguarded(const Instruction& instruction) const {
  const bool reads_fixed_field = instruction.opcode == Opcode::Tag ||
                                 (instruction.opcode == Opcode::Ld &&
                                  instruction.access.alias == ir::immutable && instruction.access.scale == 0);
  return is_reached_but_for_bounds() && (reads_fixed_field || !passed_bounds_check_);
}

}  // namespace mincc::opt
