// Intervals of Ints, and arithmetic on them.
#pragma once

#include "opt/context.hpp"

namespace mincc::opt {

constexpr std::int64_t greatest_int = (std::int64_t{1} << 62) - 1, least_int = -greatest_int - 1;

/// Both ends are included. It is empty only in code that never runs.
struct Interval {
  std::int64_t low = least_int, high = greatest_int;

  /// Every Int, if the ends do not fit: the operation may have wrapped.
  static Interval or_all(__int128 low, __int128 high);

  bool is_all() const { return low == least_int && high == greatest_int; }
  bool is_natural() const { return low >= 0; }
  bool contains(Interval other) const { return low <= other.low && other.high <= high; }
  Interval hull(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
  Interval meet(Interval other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
};

/// What an operation on Ints can yield. One with a single operand gets it twice.
Interval interval_of(Opcode opcode, Interval left, Interval right);

}  // namespace mincc::opt
