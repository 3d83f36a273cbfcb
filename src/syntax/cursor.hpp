// The lexer's position in a file, and the classes of characters that it tells apart.
#pragma once

#include <string_view>

#include "support/source.hpp"

namespace mincc::syntax {

constexpr bool is_digit(char c) { return '0' <= c && c <= '9'; }
constexpr bool is_upper(char c) { return 'A' <= c && c <= 'Z'; }
constexpr bool is_lower(char c) { return ('a' <= c && c <= 'z') || c == '_'; }
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c); }
constexpr bool is_word_part(char c) { return is_letter(c) || is_digit(c) || c == '\''; }
constexpr bool is_among(char c, std::string_view set) {
  for (const char member : set)
    if (c == member) return true;
  return false;
}
constexpr bool is_symbol(char c) { return is_among(c, "!$%&*+-./:<=>?@^|~"); }

class Cursor {
 public:
  explicit Cursor(const SourceFile& file) : text_(file.text), origin_(file.start) {}

  std::size_t offset = 0;

  std::string_view text() const { return text_; }
  std::string_view rest() const { return text_.substr(offset); }
  bool at_end() const { return offset >= text_.size(); }
  /// Past the end there are only zeros.
  char peek(std::size_t ahead = 0) const { return offset + ahead < text_.size() ? text_[offset + ahead] : 0; }

  bool skip(std::string_view expected) {
    if (!rest().starts_with(expected)) return false;
    offset += expected.size();
    return true;
  }
  template <class Test>
  std::string_view take_while(Test accepts) {
    const std::size_t start = offset;
    while (!at_end() && accepts(text_[offset])) ++offset;
    return text_since(start);
  }

  std::string_view text_since(std::size_t start) const { return text_.substr(start, offset - start); }
  Location since(std::size_t start) const { return span(start, offset - start); }
  Location span(std::size_t start, std::size_t size) const {
    return {static_cast<std::uint32_t>(origin_ + start), static_cast<std::uint32_t>(origin_ + start + size)};
  }

 private:
  std::string_view text_;
  std::uint32_t origin_;
};

}  // namespace mincc::syntax
