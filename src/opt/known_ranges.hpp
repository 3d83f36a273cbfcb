// What is known about the Ints of a function at one point of a walk down its dominator tree: an interval for
// each, and bounds of the form `a <= b + c` between them. These are facts about true integers, so a sum is
// related to its operands only if it cannot have wrapped.
#pragma once

#include "opt/interval.hpp"
#include "opt/orderings.hpp"
#include "opt/scoped_table.hpp"

namespace mincc::opt {

class KnownRanges {
 public:
  KnownRanges(const Function& function, const blocks::Dominators& dominators);

  void enter(Label block);
  /// Learns what the operands of an instruction say about its result.
  void define(const Instruction& instruction);
  void assume(const Test& test);
  void assume_within(ValueId value, Interval interval);
  /// `a <= b + slack`
  void assume_at_most(ValueId a, ValueId b, std::int64_t slack = 0);

  /// For what holds only on one edge.
  using Mark = std::pair<std::size_t, std::size_t>;
  Mark mark() const { return {intervals_.size(), upper_bounds_.size()}; }
  void forget_since(Mark mark) {
    intervals_.shrink_to(mark.first);
    upper_bounds_.shrink_to(mark.second);
  }

  Interval interval(ValueId value) const;
  bool is_at_most(ValueId a, ValueId b, std::int64_t slack = 0) const;
  std::optional<bool> outcome(const Test& test) const;

 private:
  /// `value + offset`
  struct Sum {
    ValueId value;
    std::int64_t offset = 0;
  };

  Sum as_sum(ValueId value) const { return sums_[value].value ? sums_[value] : Sum{value}; }
  Interval narrowed(ValueId value) const;
  void relate(const Instruction& instruction, Interval result);
  void assume_different(ValueId a, ValueId b);
  bool proves(ValueId root, Sum bound, int depth) const;
  bool holds(const Test& test) const;

  const Function& function_;
  ScopedTable<ValuePair, Interval> intervals_;
  ScopedTable<ValuePair, Sum> upper_bounds_;
  IdVector<ValueId, Sum> sums_;
};

}  // namespace mincc::opt
