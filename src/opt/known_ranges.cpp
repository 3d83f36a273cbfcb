#include "opt/known_ranges.hpp"

namespace mincc::opt {
namespace {

/// Offsets stay small enough that sums of a few cannot overflow.
constexpr Interval small_offsets{-(1 << 30), 1 << 30};
/// No array is longer than the address space.
constexpr Interval lengths{0, std::int64_t{1} << 57};

}  // namespace

KnownRanges::KnownRanges(const Function& function, const blocks::Dominators& dominators)
    : function_(function),
      intervals_(dominators, function.values.size()),
      upper_bounds_(dominators, function.values.size()),
      sums_(function.values.size()) {}

void KnownRanges::enter(Label block) {
  intervals_.enter(block);
  upper_bounds_.enter(block);
}

Interval KnownRanges::narrowed(ValueId value) const {
  if (const auto constant = integer_value(function_, value)) return {*constant, *constant};
  const Interval* known = intervals_.find({value});
  return known ? *known : Interval();
}

Interval KnownRanges::interval(ValueId value) const {
  const Sum sum = as_sum(value);
  if (sum.value == value) return narrowed(value);
  const Interval root = narrowed(sum.value);
  return Interval().meet({root.low + sum.offset, root.high + sum.offset});
}

void KnownRanges::assume_within(ValueId value, Interval bounds) {
  if (function_.values.is_constant(value)) return;
  const Sum sum = as_sum(value);
  const Interval before = narrowed(sum.value);
  const Interval after = before.meet({bounds.low - sum.offset, bounds.high - sum.offset});
  if (!after.contains(before) && after.low <= after.high) intervals_.insert({sum.value}, after);
}

void KnownRanges::assume_at_most(ValueId a, ValueId b, std::int64_t slack) {
  assume_within(a, {least_int, interval(b).high + slack});
  assume_within(b, {interval(a).low - slack, greatest_int});
  if (function_.values.is_constant(a) || function_.values.is_constant(b)) return;
  const Sum left = as_sum(a), right = as_sum(b);
  upper_bounds_.insert({left.value}, {right.value, right.offset + slack - left.offset});
}

void KnownRanges::define(const Instruction& instruction) {
  const ir::Values& operands = instruction.operands;
  if (instruction.opcode == Opcode::ArrayAlloc && function_.values.type(operands[0]) == Type::Int)
    return assume_within(operands[0], lengths);
  if (instruction.results.size() != 1 || function_.values.type(instruction.result()) != Type::Int) return;
  const ValueId result = instruction.result();
  switch (instruction.opcode) {
    case Opcode::Comp: return assume_within(result, {0, 1});
    case Opcode::BLd: return assume_within(result, {0, UINT8_MAX});
    case Opcode::Tag: return assume_within(result, {0, UINT16_MAX});
    case Opcode::Ld: return assume_within(result, instruction.access.is_length ? lengths : Interval());
    case Opcode::Select: return assume_within(result, interval(operands[2]).hull(interval(operands[3])));
    default: break;
  }
  if (function_.values.type(operands.front()) != Type::Int) return;
  const bool has_int_right = function_.values.type(operands.back()) == Type::Int;
  const Interval bounds = interval_of(instruction.opcode, interval(operands.front()),
                                      has_int_right ? interval(operands.back()) : Interval());
  if (!bounds.is_all()) relate(instruction, bounds);
}

/// Notes how the result of an operation that did not wrap stands to its operands.
void KnownRanges::relate(const Instruction& instruction, Interval bounds) {
  const ValueId result = instruction.result(), a = instruction.operands.front(),
                b = instruction.operands.back();
  const Opcode opcode = instruction.opcode;
  if (const auto constant = integer_value(function_, b);
      constant && opcode == Opcode::Add && !function_.values.is_constant(a)) {
    const Sum sum{as_sum(a).value, as_sum(a).offset + *constant};
    if (small_offsets.contains({sum.offset, sum.offset})) {
      sums_[result] = sum;
      return;
    }
  }
  assume_within(result, bounds);
  const bool shrinks =
      opcode == Opcode::Div || opcode == Opcode::SAR || opcode == Opcode::SLR || opcode == Opcode::And;
  if (shrinks && interval(a).is_natural()) assume_at_most(result, a);
  if (opcode == Opcode::And && interval(b).is_natural()) assume_at_most(result, b);
  if (opcode == Opcode::Mod && interval(b).is_natural()) assume_at_most(result, b, -1);
  if (opcode != Opcode::Sub) return;
  if (interval(b).is_natural()) assume_at_most(result, a, -std::min(interval(b).low, small_offsets.high));
  if (is_at_most(b, a)) assume_within(result, {is_at_most(b, a, -1) ? 1 : 0, greatest_int});
}

void KnownRanges::assume_different(ValueId a, ValueId b) {
  if (is_at_most(a, b))
    assume_at_most(a, b, -1);
  else if (is_at_most(b, a))
    assume_at_most(b, a, -1);
}

void KnownRanges::assume(const Test& test) {
  const auto [condition, left, right] = test;
  if (function_.values.type(left) != Type::Int) return;
  switch (condition) {
    using enum Condition;
    case Equal: assume_at_most(left, right); return assume_at_most(right, left);
    case NotEqual: return assume_different(left, right);
    case Less: return assume_at_most(left, right, -1);
    case LessEqual: return assume_at_most(left, right);
    case Below:
    case BelowEqual:
      if (!interval(right).is_natural()) return;
      assume_within(left, {0, greatest_int});
      return assume_at_most(left, right, condition == Below ? -1 : 0);
    default: return assume(swapped(test));
  }
}

/// Whether `root <= bound`, by a short chain of upper bounds.
bool KnownRanges::proves(ValueId root, Sum bound, int depth) const {
  if (root == bound.value) return bound.offset >= 0;
  if (narrowed(root).high <= narrowed(bound.value).low + bound.offset) return true;
  return depth > 0 && upper_bounds_.any_of({root}, [&](Sum step) {
    return proves(step.value, {bound.value, bound.offset - step.offset}, depth - 1);
  });
}

bool KnownRanges::is_at_most(ValueId a, ValueId b, std::int64_t slack) const {
  constexpr int longest_chain = 3;
  const Sum left = as_sum(a), right = as_sum(b);
  // The intervals have taken in all that the bounds say about constants.
  const bool has_constant = function_.values.is_constant(a) || function_.values.is_constant(b);
  return proves(left.value, {right.value, right.offset + slack - left.offset},
                has_constant ? 0 : longest_chain);
}

bool KnownRanges::holds(const Test& test) const {
  const auto [condition, left, right] = test;
  switch (condition) {
    using enum Condition;
    case Equal: return is_at_most(left, right) && is_at_most(right, left);
    case NotEqual: return is_at_most(left, right, -1) || is_at_most(right, left, -1);
    case Less: return is_at_most(left, right, -1);
    case LessEqual: return is_at_most(left, right);
    case Below: return interval(left).is_natural() && is_at_most(left, right, -1);
    case BelowEqual: return interval(left).is_natural() && is_at_most(left, right);
    default: return holds(swapped(test));
  }
}

std::optional<bool> KnownRanges::outcome(const Test& test) const {
  if (function_.values.type(test.left) != Type::Int) return {};
  if (holds(test)) return true;
  if (holds({ir::negated(test.condition, Type::Int), test.left, test.right})) return false;
  return {};
}

}  // namespace mincc::opt
