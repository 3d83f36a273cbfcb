// AArch64: two neighbouring lines that one instruction can do.
//     str x0, [sp, 8];  str x1, [sp, 16]     becomes     stp x0, x1, [sp, 8]
//     ldr d0, [x2, 0];  add x2, x2, 8        becomes     ldr d0, [x2], 8
//     add x0, x0, :lo12:n;  ldr x0, [x0, 0]     becomes     ldr x0, [x0, :lo12:n]
// This comes after allocation, so that it also catches spills, reloads and frames.
#include <fmt/format.h>

#include <charconv>

#include "target/aarch64/aarch64.hpp"

namespace mincc::target {
namespace {

/// `ldr x0, [x1, 8]` or `add x0, x1, 8`.
struct Line {
  std::string_view mnemonic, data, base;
  int number = 0;

  bool is_load() const { return mnemonic.starts_with("ldr"); }
  bool is_access() const { return is_load() || mnemonic.starts_with("str"); }
  /// `w3` is a part of `x3`.
  bool data_is_base() const { return data.front() != 'd' && data.substr(1) == base.substr(1); }
};

std::string_view take_word(std::string_view& text) {
  constexpr std::string_view separators = " \t,[]";
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(word.size());
  return word;
}

std::optional<Line> parse(std::string_view text) {
  Line line{take_word(text), take_word(text), take_word(text)};
  const std::string_view number = take_word(text);
  const bool ends_there = text == (line.is_access() ? "]" : "");
  if (!ends_there || std::from_chars(number.begin(), number.end(), line.number).ec != std::errc()) return {};
  return line;
}

std::optional<std::string> pair_up(const Line& first, const Line& second) {
  const auto& [low, high] = first.number < second.number ? std::tie(first, second) : std::tie(second, first);
  const bool alike = first.mnemonic == second.mnemonic && first.base == second.base &&
                     first.data.front() == second.data.front() && first.data.front() != 'w';
  const bool fits =
      high.number == low.number + 8 && low.number % 8 == 0 && low.number >= -512 && low.number < 512;
  const bool interferes = first.is_load() && (first.data_is_base() || first.data == second.data);
  if (!alike || !fits || interferes) return {};
  return fmt::format("{} {}, {}, [{}, {}]", first.is_load() ? "ldp" : "stp", low.data, high.data, low.base,
                     low.number);
}

/// An access may move its base, before or after it uses it.
std::optional<std::string> write_back(const Line& access, const Line& sum) {
  const int step = sum.mnemonic == "add" ? sum.number : -sum.number;
  const bool moves_base = sum.data == access.base && sum.base == access.base && access.base != "sp";
  if (!moves_base || access.data_is_base() || step < -256 || step > 255) return {};
  if (access.number == 0)
    return fmt::format("{} {}, [{}], {}", access.mnemonic, access.data, access.base, step);
  if (access.number != step) return {};
  return fmt::format("{} {}, [{}, {}]!", access.mnemonic, access.data, access.base, step);
}

std::optional<std::string> load_global(std::string_view sum, std::string_view next) {
  const std::size_t low_bits = sum.find(":lo12:");
  if (low_bits == std::string_view::npos) return {};
  const std::string_view reg = sum.substr(0, sum.find(',')).substr(sum.find(' ') + 1);
  if (next != fmt::format("ldr {0}, [{0}, 0]", reg)) return {};
  return fmt::format("ldr {0}, [{0}, {1}]", reg, sum.substr(low_bits));
}

}  // namespace

std::optional<std::string> Aarch64::fuse(std::string_view line, std::string_view next) const {
  if (line.starts_with("add")) return load_global(line, next);
  if (!line.starts_with("ldr") && !line.starts_with("str")) return {};
  const std::optional<Line> first = parse(line), second = parse(next);
  if (!first || !second) return {};
  if (second->is_access()) return pair_up(*first, *second);
  if (second->mnemonic == "add" || second->mnemonic == "sub") return write_back(*first, *second);
  return {};
}

}  // namespace mincc::target
