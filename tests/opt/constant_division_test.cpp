#include "opt/constant_division.hpp"

#include <catch2/catch.hpp>
#include <random>

using namespace mincc;

namespace {

/// Edge cases and random numbers of every size, all of `bits` bits.
std::vector<std::int64_t> interesting_numbers(int bits) {
  const std::int64_t largest = INT64_MAX >> (64 - bits);
  std::vector<std::int64_t> numbers{largest,      largest - 1,   -largest,
                                    -largest - 1, 1'000'000'007, 2'147'483'647};
  for (std::int64_t n = -10; n <= 10; ++n) numbers.push_back(n);
  std::mt19937_64 random(1);
  for (int size = 4; size < bits - 1; size += 3) {
    numbers.push_back(std::int64_t{1} << size);
    numbers.push_back(static_cast<std::int64_t>(random()) >> (63 - size));
  }
  return numbers;
}

}  // namespace

// The builder folds every step on a constant dividend, so the result is what the code would compute.
TEST_CASE("division by a constant agrees with the processor's") {
  const int spare_bits = GENERATE(0, 1);
  const std::vector<std::int64_t> numbers = interesting_numbers(64 - spare_bits);
  const std::int64_t largest = numbers.front();
  ir::ValueTable values;
  std::vector<ir::Instruction> body;
  opt::WordBuilder builder(values, body);
  for (const std::int64_t divisor : numbers) {
    if (divisor == 0) continue;
    // Rounding errors show first beside the largest multiples.
    std::vector<std::int64_t> dividends = numbers;
    const std::int64_t multiple = largest / divisor * divisor;
    dividends.insert(dividends.end(), {multiple, multiple - 1, -multiple, 1 - multiple});
    for (const std::int64_t n : dividends) {
      if (n == INT64_MIN && divisor == -1) continue;
      for (const bool may_be_negative : {true, n < 0}) {
        const opt::Dividend dividend{builder.constant(n << spare_bits), spare_bits, may_be_negative};
        const auto quotient = values.as_constant(divide_by_constant(builder, dividend, divisor))->bits;
        const auto remainder = values.as_constant(remainder_by_constant(builder, dividend, divisor))->bits;
        if (quotient != n / divisor || remainder != (n % divisor) << spare_bits)
          FAIL(n << " / " << divisor << " gave " << quotient << " and " << remainder);
      }
    }
  }
  CHECK(body.empty());
}
