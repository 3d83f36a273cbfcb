// Loop versioning: tests once, in front of an inner loop, that its bounds checks will all pass, and then runs
// it without them. If the test fails, an unchanged copy runs instead, so an exception still comes from the
// right turn, after the right effects.
//
//     for i = a to b:  Check Below i + k, n; ...
//     becomes     if a + k and b + k are both below n:  for i = a to b: ...     else the loop as it was
//
// An index that is linear in the loop's counter is within bounds on every turn if it is on the first and the
// last, provided that it does not wrap in between. So the counter and its factor are tested to be small.
#include <unordered_map>
#include <utility>

#include "blocks/restore_ssa.hpp"
#include "opt/loop_walk.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

constexpr std::size_t largest_loop = 150;
constexpr std::int64_t counter_limit = 1 << 30, factor_limit = 1 << 26;
constexpr int deepest_index = 4;

/// What to do to one loop.
struct Plan {
  struct Edit {
    Label block;
    std::size_t position;
    Instruction replacement;
  };
  LoopId loop;
  /// What runs in front. A Check here stands for a branch to the copy, and has no exception.
  std::vector<Instruction> prologue;
  std::vector<Edit> edits;
  int checks_removed = 0;
};

class Planner {
 public:
  Planner(Function& function, const LoopNest& nest, LoopId loop, const blocks::Definitions& definitions,
          const LoopStores& stores)
      : function_(function),
        nest_(nest),
        definitions_(definitions),
        stores_(stores),
        turn_(function, nest, loop),
        counter_(find_counter(function, nest.loops, loop, definitions)),
        plan_{loop} {}

  Plan run() {
    for (const Label label : nest_.loops[plan_.loop].blocks) {
      turn_.enter(label);
      for (std::size_t position = 0; position < function_[label].body.size(); ++position) {
        const Instruction& instruction = function_[label].body[position];
        if (instruction.opcode == Opcode::Check && test_early(test_of(instruction))) {
          plan_.edits.push_back({label, position});
          ++plan_.checks_removed;
        } else if (const ValueId early = compute_early(instruction)) {
          plan_.edits.push_back({label, position, blocks::assignment(instruction.result(), early)});
        } else {
          turn_.pass(instruction);
        }
      }
    }
    return std::move(plan_);
  }

 private:
  /// What stands for `value` in front of the loop, or none if it varies.
  ValueId invariant(ValueId value) const {
    if (!nest_.loops.contains(plan_.loop, definitions_.block(value))) return value;
    const auto found = early_.find(value);
    return found == early_.end() ? ValueId() : found->second;
  }

  void guard(Condition condition, ValueId left, ValueId right) {
    plan_.prologue.push_back({Opcode::Check, {}, {left, right}, condition});
  }

  ValueId emit(Instruction instruction) {
    instruction.results = {variable_like(function_, instruction.result())};
    plan_.prologue.push_back(instruction);
    return instruction.result();
  }

  /// Moves out what could not be hoisted while the checks were in its way.
  ValueId compute_early(Instruction instruction) {
    const ir::Effects effects = ir::effects(instruction);
    if (effects.observable() || effects.collects || !turn_.is_on_every_turn()) return {};
    const Instruction original = instruction;
    for (ValueId& operand : instruction.operands)
      if (!(operand = invariant(operand))) return {};
    if (effects.reads && !stores_.leave_alone(place_of(function_, original))) return {};
    if (effects.guarded && !turn_.is_unguarded(instruction) && !make_safe(instruction)) return {};
    return early_[original.result()] = emit(instruction);
  }

  /// Adds the guards that let a load run in front of the loop, if there are any that do.
  bool make_safe(const Instruction& load) {
    if (!is_load(load)) return false;
    const Place place = place_of(function_, load);
    // The first word of any object can be read, even if the loop would have left before that.
    if (place.access.is_length) {
      guard(Condition::NotEqual, place.base, function_.values.constant(ir::Constant::zero(Type::Ptr)));
      return true;
    }
    if (!place.index || !turn_.is_reached_but_for_bounds()) return false;
    // Part of the index may have been folded into the offset.
    const std::int64_t distance = place.access.offset - ir::elements_offset, scale = place.access.scale;
    const ValueId folded = function_.values.integer((distance < 0 ? distance - scale + 1 : distance) / scale);
    const ValueId index = emit({Opcode::Add, {place.index}, {place.index, folded}});
    const ValueId length = emit(
        {.opcode = Opcode::Ld, .results = {index}, .operands = {place.base}, .access = {.is_length = true}});
    guard(Condition::Below, index, length);
    return true;
  }

  bool test_early(const Test& test) {
    const ValueId left = invariant(test.left), right = invariant(test.right);
    if (!right || !turn_.is_on_every_turn()) return false;
    if (left) {
      guard(test.condition, left, right);
      return true;
    }
    if (test.condition != Condition::Below || !counter_ || !is_linear(test.left, true, 0) || !find_extremes())
      return false;
    const Instruction* length = definitions_.made_by(Opcode::Ld, test.right);
    if (!length || !length->access.is_length)
      guard(Condition::GreaterEqual, right, function_.values.integer(0));
    if (test.left != counter_->phi) guard(Condition::Below, value_when(test.left, least_), right);
    guard(Condition::Below, value_when(test.left, greatest_), right);
    return true;
  }

  bool is_linear(ValueId value, bool may_multiply, int depth) const {
    if (value == counter_->phi || invariant(value)) return true;
    const Instruction* definition = definitions_.instruction(value);
    if (!definition || depth == deepest_index) return false;
    const ir::Values& operands = definition->operands;
    const bool multiplies = definition->opcode == Opcode::Mul;
    if (multiplies ? !may_multiply || (!invariant(operands[0]) && !invariant(operands[1]))
                   : definition->opcode != Opcode::Add && definition->opcode != Opcode::Sub)
      return false;
    return std::ranges::all_of(operands, [&](ValueId operand) {
      return is_linear(operand, may_multiply && !multiplies, depth + 1);
    });
  }

  /// Computes a linear `value` for the turn on which the counter is `count`.
  ValueId value_when(ValueId value, ValueId count) {
    if (value == counter_->phi) return count;
    if (invariant(value)) return invariant(value);
    Instruction instance = *definitions_.instruction(value);
    for (ValueId& operand : instance.operands) {
      if (instance.opcode == Opcode::Mul && invariant(operand))
        guard(Condition::Below, invariant(operand), function_.values.integer(factor_limit));
      operand = value_when(operand, count);
    }
    return emit(instance);
  }

  /// Bounds the counter, once. Returns whether that can be done.
  bool find_extremes() {
    if (least_) return true;
    const auto [condition, tested, limit] = counter_->again;
    const auto step = integer_value(function_, counter_->step);
    const bool is_unit = std::abs(step.value_or(0)) == 1, rises = step.value_or(1) > 0;
    const bool is_strict = condition == (rises ? Condition::Less : Condition::Greater) ||
                           (condition == Condition::NotEqual && is_unit);
    if (!is_strict && condition != (rises ? Condition::LessEqual : Condition::GreaterEqual)) return false;
    if ((tested == counter_->phi && !is_unit) || std::abs(step.value_or(0)) >= counter_limit) return false;

    const int beyond = (tested == counter_->phi ? 1 : 0) - (is_strict ? 1 : 0);
    const ValueId last =
        emit({Opcode::Add, {counter_->phi}, {limit, function_.values.integer(rises ? beyond : -beyond)}});
    least_ = rises ? counter_->first : last;
    greatest_ = rises ? last : counter_->first;
    const ValueId ceiling = function_.values.integer(counter_limit);
    if (!step) guard(Condition::Below, counter_->step, ceiling);
    guard(Condition::Below, greatest_, ceiling);
    if (integer_value(function_, least_) != 0) guard(Condition::BelowEqual, least_, greatest_);
    return true;
  }

  Function& function_;
  const LoopNest& nest_;
  const blocks::Definitions& definitions_;
  const LoopStores& stores_;
  FirstTurn turn_;
  const std::optional<Counter> counter_;
  Plan plan_;
  std::unordered_map<ValueId, ValueId> early_;
  ValueId least_, greatest_;
};

/// Beside a call, a check costs too little to be worth a copy of the loop.
bool is_worth_copying(const Function& function, const LoopNest& nest, LoopId id) {
  const Loop& loop = nest.loops[id];
  if (!loop.is_innermost || function[loop.header].is_cold || nest.size(function, id) > largest_loop)
    return false;
  bool has_check = false;
  for (const Label label : loop.blocks) {
    if (!nest.dominators.dominates(label, nest.latch(id))) continue;
    for (const Instruction& instruction : function[label].body) {
      if (ir::is_call(instruction.opcode)) return false;
      has_check |= instruction.opcode == Opcode::Check;
    }
  }
  return has_check;
}

void carry_out(Function& function, const LoopNest& nest, const Plan& plan) {
  const Loop& loop = nest.loops[plan.loop];
  const Label fallback = blocks::add_block(function);
  function[fallback].exit = Exit::jump(loop.header);
  blocks::add_predecessor(function[loop.header], fallback,
                          blocks::phi_arguments(function[loop.header], nest.preheader(plan.loop)));
  const Label copy = blocks::copy_region(function, loop.blocks, {fallback});
  function[copy].is_cold = true;

  Label current = nest.preheader(plan.loop);
  for (const Instruction& instruction : plan.prologue) {
    if (instruction.opcode != Opcode::Check) {
      function[current].body.push_back(instruction);
      continue;
    }
    const Label next = blocks::split_block(function, current, function[current].body.size());
    blocks::set_exit(function, std::exchange(current, next),
                     Exit::branch(instruction.condition, instruction.operands[0], instruction.operands[1],
                                  next, fallback));
  }
  for (const Plan::Edit& edit : plan.edits) function[edit.block].body[edit.position] = edit.replacement;
}

}  // namespace

bool version_loops(Function& function, Context& context) {
  if (!blocks::has_cycle(function)) return false;
  const LoopNest nest(function);
  const blocks::Definitions definitions(function);
  const Aliasing aliasing(function);
  std::vector<Plan> plans;
  for (const LoopId loop : nest.loops.ids()) {
    if (!is_worth_copying(function, nest, loop)) continue;
    const LoopStores stores(function, nest.loops[loop], aliasing, context);
    if (Plan plan = Planner(function, nest, loop, definitions, stores).run(); plan.checks_removed > 0)
      plans.push_back(std::move(plan));
  }
  for (const Plan& plan : plans) carry_out(function, nest, plan);
  if (!plans.empty()) blocks::restore_ssa(function);
  return !plans.empty() || nest.added_blocks;
}

}  // namespace mincc::opt
