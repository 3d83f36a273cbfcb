#include "opt/constant_division.hpp"

namespace mincc::opt {
namespace {

using enum ir::Opcode;
using ir::ValueId;

std::uint64_t magnitude(std::int64_t n) { return n < 0 ? -static_cast<std::uint64_t>(n) : n; }

/// `multiplier / 2^(bits + shift)` is a little above `1 / divisor`.
struct Reciprocal {
  std::uint64_t multiplier;
  int shift;
};

/// Rounding the multiplier up adds `n * excess / (divisor * 2^power)` to the exact quotient. While that is at
/// most `1 / divisor` in size, for every signed n of `bits` bits, it cannot reach the next integer.
Reciprocal find_reciprocal(std::uint64_t divisor, int bits) {
  for (int shift = 0;; ++shift) {
    const auto power = static_cast<unsigned __int128>(1) << (bits + shift);
    const auto multiplier = power / divisor + 1;
    const auto excess = multiplier * divisor - power;
    if (excess <= power >> (bits - 1)) return {static_cast<std::uint64_t>(multiplier), shift};
  }
}

/// A shift rounds down, so a negative dividend is first raised by `2^count - 1`.
ValueId biased(WordBuilder& builder, Dividend dividend, int count) {
  if (!dividend.may_be_negative) return dividend.word;
  const ValueId sign = count == 1 ? dividend.word : builder.apply(SAR, dividend.word, 63);
  return builder.apply(Add, dividend.word, builder.apply(SLR, sign, 64 - count));
}

ValueId divide_by_positive(WordBuilder& builder, Dividend dividend, std::uint64_t divisor) {
  if (divisor == 1) return builder.apply(SAR, dividend.word, dividend.spare_bits);
  if (std::has_single_bit(divisor)) {
    const int count = std::countr_zero(divisor) + dividend.spare_bits;
    return builder.apply(SAR, biased(builder, dividend, count), count);
  }
  const auto [multiplier, shift] = find_reciprocal(divisor, 64 - dividend.spare_bits);
  const auto signed_multiplier = static_cast<std::int64_t>(multiplier);
  ValueId high = builder.apply(MulHigh, dividend.word, signed_multiplier);
  if (signed_multiplier < 0) high = builder.apply(Add, high, dividend.word);  // it was taken as 2^64 less
  const ValueId rounded_down = builder.apply(SAR, high, shift);
  if (!dividend.may_be_negative) return rounded_down;
  return builder.apply(Sub, rounded_down, builder.apply(SAR, dividend.word, 63));
}

}  // namespace

ValueId divide_by_constant(WordBuilder& builder, Dividend dividend, std::int64_t divisor) {
  const ValueId quotient = divide_by_positive(builder, dividend, magnitude(divisor));
  return divisor < 0 ? builder.apply(Neg, {quotient}) : quotient;
}

ValueId remainder_by_constant(WordBuilder& builder, Dividend dividend, std::int64_t divisor) {
  const std::uint64_t size = magnitude(divisor), step = size << dividend.spare_bits;
  if (size == 1) return builder.constant(0);
  if (!std::has_single_bit(size)) {
    const ValueId quotient = divide_by_positive(builder, dividend, size);
    return builder.apply(Sub, dividend.word, builder.apply(Mul, quotient, static_cast<std::int64_t>(step)));
  }
  if (!dividend.may_be_negative)
    return builder.apply(And, dividend.word, static_cast<std::int64_t>(step - 1));
  const ValueId raised = biased(builder, dividend, std::countr_zero(step));
  return builder.apply(Sub, dividend.word, builder.apply(And, raised, static_cast<std::int64_t>(-step)));
}

}  // namespace mincc::opt
