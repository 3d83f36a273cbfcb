// Division by a constant, without dividing: shifts for a power of two, or else multiplying by the reciprocal.
//     q = Div n, 10     becomes     q = (MulHigh n, 0x6666666666666667) >> 2,  plus 1 if n is negative
#pragma once

#include "opt/word_builder.hpp"

namespace mincc::opt {

/// A number n, held in a Word.
struct Dividend {
  ir::ValueId word;
  int spare_bits;  ///< the Word is n * 2^spare_bits: 1 for an Int, or 0
  bool may_be_negative = true;
};

/// The Word n / divisor, rounded towards zero. The divisor is not 0.
ir::ValueId divide_by_constant(WordBuilder& builder, Dividend dividend, std::int64_t divisor);

/// n mod divisor, held as n is.
ir::ValueId remainder_by_constant(WordBuilder& builder, Dividend dividend, std::int64_t divisor);

}  // namespace mincc::opt
