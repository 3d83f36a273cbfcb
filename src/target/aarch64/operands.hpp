// AArch64: which constants and addresses fit in an instruction, and what to write for those that do not.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mincc::target::aarch64 {

/// For add, sub and cmp: 12 bits, perhaps shifted left by 12.
bool is_arithmetic_immediate(std::uint64_t n);
/// For and, orr, eor and tst: a rotated run of ones, repeated to fill the word.
bool is_logical_immediate(std::uint64_t n);
/// For fmov: a sign, a 3-bit exponent and a 4-bit fraction.
bool is_float_immediate(std::uint64_t bits);

/// Puts any integer in `reg`, in one to four instructions.
std::string move_integer(std::string_view reg, std::uint64_t n);
/// `result = base + n`, for any n. May change x16.
std::string add_constant(std::string_view result, std::string_view base, std::int64_t n);
/// A load or store of `bytes` bytes at `base + offset`, for any offset. May change x16.
std::string access(std::string_view mnemonic, std::string_view data, std::string_view base,
                   std::int64_t offset, int bytes = 8);

}  // namespace mincc::target::aarch64
