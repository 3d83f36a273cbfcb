#include "target/aarch64/operands.hpp"

#include <fmt/format.h>

#include <bit>

namespace mincc::target::aarch64 {

bool is_arithmetic_immediate(std::uint64_t n) { return (n & ~0xfffULL) == 0 || (n & ~0xfff000ULL) == 0; }

bool is_logical_immediate(std::uint64_t n) {
  int period = 2;
  while (period < 64 && std::rotr(n, period) != n) period *= 2;
  const int edges = std::popcount(n ^ std::rotr(n, 1));
  return edges == 2 * (64 / period);
}

bool is_float_immediate(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023;
  return bits << 16 == 0 && exponent >= -3 && exponent <= 4;
}

std::string move_integer(std::string_view reg, std::uint64_t n) {
  const auto move = [&](std::uint64_t bits) {
    return fmt::format("mov {}, {}", reg, static_cast<std::int64_t>(bits));
  };
  if (is_logical_immediate(n)) return move(n);
  // A mov sets one 16-bit piece, on a background of zeros or of ones, and each movk sets another.
  const std::uint64_t background = static_cast<std::int64_t>(n) < 0 ? ~0ULL : 0;
  std::string text;
  for (int shift = 0; shift < 64; shift += 16) {
    const std::uint64_t mask = 0xffffULL << shift;
    if ((n & mask) == (background & mask)) continue;
    text += text.empty() ? move((background & ~mask) | (n & mask))
                         : fmt::format("; movk {}, {:#x}, lsl {}", reg, (n & mask) >> shift, shift);
  }
  return text.empty() ? move(n) : text;
}

std::string add_constant(std::string_view result, std::string_view base, std::int64_t n) {
  const std::uint64_t size = n < 0 ? -static_cast<std::uint64_t>(n) : n;
  const auto mnemonic = n < 0 ? "sub" : "add";
  if (is_arithmetic_immediate(size)) return fmt::format("{} {}, {}, {}", mnemonic, result, base, size);
  return fmt::format("{}; {} {}, {}, x16", move_integer("x16", size), mnemonic, result, base);
}

std::string access(std::string_view mnemonic, std::string_view data, std::string_view base,
                   std::int64_t offset, int bytes) {
  const bool fits =
      (offset >= -256 && offset < 256) || (offset > 0 && offset % bytes == 0 && offset / bytes < 4096);
  if (fits) return fmt::format("{} {}, [{}, {}]", mnemonic, data, base, offset);
  return fmt::format("{}; {} {}, [{}, x16]", move_integer("x16", offset), mnemonic, data, base);
}

}  // namespace mincc::target::aarch64
