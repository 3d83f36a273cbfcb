#include "opt/interval.hpp"

#include <algorithm>

namespace mincc::opt {
namespace {

using Wide = __int128;

Interval product(Interval a, Interval b) {
  const auto [least, greatest] =
      std::minmax({Wide{a.low} * b.low, Wide{a.low} * b.high, Wide{a.high} * b.low, Wide{a.high} * b.high});
  return Interval::or_all(least, greatest);
}

Interval shift(Opcode opcode, Interval a, Interval count) {
  constexpr Interval plain_counts{0, 62};
  if (opcode == Opcode::SLL)
    return plain_counts.contains(count)
               ? product(a, {std::int64_t{1} << count.low, std::int64_t{1} << count.high})
               : Interval();
  if (!plain_counts.contains(count)) return a.is_natural() ? Interval{0, a.high} : Interval();
  if (a.is_natural()) return {a.low >> count.high, a.high >> count.low};
  if (opcode == Opcode::SAR) return {a.low >> count.low, std::max<std::int64_t>(a.high >> count.low, -1)};
  return count.low > 0 ? Interval{0, greatest_int >> (count.low - 1)} : Interval();
}

}  // namespace

Interval Interval::or_all(Wide low, Wide high) {
  if (low < least_int || high > greatest_int) return {};
  return {static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)};
}

Interval interval_of(Opcode opcode, Interval a, Interval b) {
  if (a.low > a.high || b.low > b.high) return {};
  const bool both_natural = a.is_natural() && b.is_natural();
  switch (opcode) {
    using enum Opcode;
    case Neg: return Interval::or_all(-a.high, -a.low);
    case Add: return Interval::or_all(a.low + b.low, a.high + b.high);
    case Sub: return Interval::or_all(a.low - b.high, a.high - b.low);
    case Mul: return product(a, b);
    case And:
      if (!a.is_natural() && !b.is_natural()) return {};
      return {0, both_natural ? std::min(a.high, b.high) : a.is_natural() ? a.high : b.high};
    case Or:
    case Xor:
      if (!both_natural) return {};
      return {0, (std::int64_t{1} << std::bit_width<std::uint64_t>(a.high | b.high)) - 1};
    case Div: {
      const std::int64_t least_divisor = std::max<std::int64_t>(b.low, 1);
      if (!b.is_natural()) return {};
      return {std::min<std::int64_t>(a.low / least_divisor, 0),
              std::max<std::int64_t>(a.high / least_divisor, 0)};
    }
    case Mod: {
      const std::int64_t greatest = std::max({b.high, -b.low, std::int64_t{1}}) - 1;
      return Interval{-greatest, greatest}.meet(a.hull({0, 0}));
    }
    case SLL:
    case SLR:
    case SAR: return shift(opcode, a, b);
    default: return {};
  }
}

}  // namespace mincc::opt
