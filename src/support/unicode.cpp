#include "support/unicode.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace mincc {
namespace {

struct CodeRange {
  char32_t first, last;
};

constexpr CodeRange wide[] = {{0x1100, 0x115f},   {0x2e80, 0x303e},   {0x3041, 0xa4cf},   {0xac00, 0xd7a3},
                              {0xf900, 0xfaff},   {0xfe30, 0xfe6f},   {0xff00, 0xff60},   {0xffe0, 0xffe6},
                              {0x1f300, 0x1f64f}, {0x1f680, 0x1f6ff}, {0x1f900, 0x1faff}, {0x20000, 0x3fffd}};
constexpr CodeRange combining[] = {{0x0300, 0x036f}, {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x20d0, 0x20ff},
                                   {0x3099, 0x309a}, {0xfe00, 0xfe0f}, {0xfe20, 0xfe2f}};

bool is_in(std::span<const CodeRange> ranges, char32_t code) {
  return std::ranges::any_of(ranges,
                             [code](CodeRange range) { return range.first <= code && code <= range.last; });
}

std::size_t encoded_size(char32_t code) {
  return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

}  // namespace

std::optional<Utf8Character> decode_utf8(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return Utf8Character{lead, 1};
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > text.size()) return std::nullopt;
  char32_t code = lead & (0x7f >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if ((byte & 0xc0) != 0x80) return std::nullopt;
    code = code << 6 | (byte & 0x3f);
  }
  if (encoded_size(code) != size || !is_unicode_scalar(code)) return std::nullopt;
  return Utf8Character{code, size};
}

std::string encode_utf8(char32_t code) {
  const std::size_t size = encoded_size(code);
  std::string bytes(size, '\0');
  for (std::size_t index = size - 1; index > 0; --index, code >>= 6)
    bytes[index] = static_cast<char>(0x80 | (code & 0x3f));
  bytes[0] = static_cast<char>(size == 1 ? code : 0xff00 >> size | code);
  return bytes;
}

bool is_utf8(std::string_view text) {
  while (const auto character = decode_utf8(text)) text.remove_prefix(character->size);
  return text.empty();
}

bool is_unicode_scalar(char32_t code) { return code < 0xd800 || (0xe000 <= code && code <= 0x10ffff); }

int display_width(char32_t code) { return is_in(combining, code) ? 0 : is_in(wide, code) ? 2 : 1; }

}  // namespace mincc
