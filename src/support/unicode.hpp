// Just enough Unicode to read escapes and to line up a message with its source.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mincc {

struct Utf8Character {
  char32_t code;
  std::size_t size;  ///< in bytes
};

/// The character that `text` starts with, if it starts with valid UTF-8.
std::optional<Utf8Character> decode_utf8(std::string_view text);
std::string encode_utf8(char32_t code);
bool is_utf8(std::string_view text);
bool is_unicode_scalar(char32_t code);

/// The cells that a character takes in a terminal: 2 for CJK and emoji, 0 for an accent that combines.
int display_width(char32_t code);

}  // namespace mincc
