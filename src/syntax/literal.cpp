#include "syntax/literal.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>

#include "support/diagnostic.hpp"
#include "support/unicode.hpp"

namespace mincc::syntax {
namespace {

// ---- Numbers

int bit_count(Constant::Kind kind) {
  return kind == Constant::Kind::Int32 ? 32 : kind == Constant::Kind::Int64 ? 64 : 63;
}

std::int64_t wrap(std::uint64_t value, Constant::Kind kind) {
  const int unused_bits = 64 - bit_count(kind);
  return static_cast<std::int64_t>(value << unused_bits) >> unused_bits;
}

std::optional<std::uint64_t> value_of(std::string_view digits, int base) {
  std::uint64_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

bool is_digit_in(int base, char c) { return value_of({&c, 1}, base).has_value(); }

int read_base(Cursor& cursor) {
  const char mark = static_cast<char>(cursor.peek(1) | 0x20);
  const int base = mark == 'x' ? 16 : mark == 'o' ? 8 : mark == 'b' ? 2 : 10;
  if (cursor.peek() != '0' || base == 10 || !is_digit_in(base, cursor.peek(2))) return 10;
  cursor.offset += 2;
  return base;
}

void skip_digits(Cursor& cursor, int base) {
  cursor.take_while([base](char c) { return c == '_' || is_digit_in(base, c); });
}

/// Returns whether there was a fraction or an exponent.
bool skip_float_part(Cursor& cursor, int base) {
  if (base != 10 && base != 16) return false;
  const std::size_t start = cursor.offset;
  if (cursor.skip(".")) skip_digits(cursor, base);
  const std::size_t first_digit = is_among(cursor.peek(1), "+-") ? 2 : 1;
  if (is_among(cursor.peek(), base == 10 ? "eE" : "pP") && is_digit(cursor.peek(first_digit))) {
    cursor.offset += first_digit;
    skip_digits(cursor, 10);
  }
  return cursor.offset != start;
}

std::string without_underscores(std::string_view number) {
  std::string digits(number);
  std::erase(digits, '_');
  return digits;
}

// As in OCaml, a decimal literal may reach the size of the least integer, and the others may use every bit.
Constant integer_constant(std::string_view digits, int base, Constant::Kind kind, Location location) {
  const std::uint64_t sign_bit = std::uint64_t{1} << (bit_count(kind) - 1);
  const auto value = value_of(without_underscores(digits), base);
  if (value && *value <= (base == 10 ? sign_bit : 2 * sign_bit - 1)) return {kind, wrap(*value, kind)};
  const char* const type = kind == Constant::Kind::Int ? "int" : bit_count(kind) == 32 ? "int32" : "int64";
  throw CompileError({location,
                      fmt::format("this number is too large for the type {}", type),
                      {},
                      {fmt::format("the largest {} is {}", type, sign_bit - 1)}});
}

// ---- Escapes

/// Reads `count` digits as a byte. Nothing if they are not there.
std::optional<char> read_byte_code(Cursor& cursor, std::size_t prefix, std::size_t count, int base) {
  const std::size_t start = cursor.offset;
  const std::string_view digits = cursor.rest().substr(prefix, count);
  const auto code = digits.size() == count ? value_of(digits, base) : std::nullopt;
  if (!code) return std::nullopt;
  cursor.offset += prefix + count;
  if (*code > 255)
    throw CompileError(cursor.since(start),
                       fmt::format("this escape is {}, but a character is at most 255", *code));
  return static_cast<char>(*code);
}

/// At a backslash, reads an escape that stands for one byte.
std::optional<char> read_escape(Cursor& cursor) {
  constexpr std::string_view written = "\\\"'ntbr ", meant = "\\\"'\n\t\b\r ";
  const char mark = cursor.peek(1);
  if (const auto position = written.find(mark); position != written.npos) {
    cursor.offset += 2;
    return meant[position];
  }
  if (mark == 'x') return read_byte_code(cursor, 2, 2, 16);
  if (mark == 'o') return read_byte_code(cursor, 2, 3, 8);
  return read_byte_code(cursor, 1, 3, 10);
}

bool read_unicode_escape(Cursor& cursor, std::string& text) {
  const std::size_t start = cursor.offset;
  if (!cursor.skip("\\u{")) return false;
  const std::string_view digits = cursor.take_while([](char c) { return is_digit_in(16, c); });
  if (digits.empty() || !cursor.skip("}")) {
    cursor.offset = start;
    return false;
  }
  const auto code = digits.size() <= 6 ? value_of(digits, 16) : std::nullopt;
  if (!code || !is_unicode_scalar(static_cast<char32_t>(*code)))
    throw CompileError(cursor.since(start), "this escape is not the code of a Unicode character");
  text += encode_utf8(static_cast<char32_t>(*code));
  return true;
}

/// Copies a byte. A CRLF line end counts as LF, so that a string does not depend on how the file was saved.
void copy_byte(Cursor& cursor, std::string& text) {
  if (cursor.peek() == '\r' && cursor.peek(1) == '\n') ++cursor.offset;
  text += cursor.peek();
  ++cursor.offset;
}

void read_string_part(Cursor& cursor, std::string& text) {
  if (cursor.peek() != '\\') return copy_byte(cursor, text);
  if (cursor.skip("\\\n") || cursor.skip("\\\r\n"))
    cursor.take_while([](char c) { return c == ' ' || c == '\t'; });
  else if (const auto byte = read_escape(cursor))
    text += *byte;
  else if (!read_unicode_escape(cursor, text))
    copy_byte(cursor, text);  // an unknown escape keeps its backslash
}

}  // namespace

Constant read_number(Cursor& cursor) {
  const std::size_t start = cursor.offset;
  const int base = read_base(cursor);
  const std::size_t first_digit = cursor.offset;
  skip_digits(cursor, base);
  const std::string_view digits = cursor.text_since(first_digit);
  const bool is_float = skip_float_part(cursor, base);
  const std::string_view suffix = cursor.take_while(is_word_part);
  const Location location = cursor.since(start);

  if (is_float && suffix.empty())
    return {Constant::Kind::Float, 0,
            std::strtod(without_underscores(cursor.text_since(start)).c_str(), nullptr)};
  if (suffix.empty()) return integer_constant(digits, base, Constant::Kind::Int, location);
  if (!is_float && suffix == "l") return integer_constant(digits, base, Constant::Kind::Int32, location);
  if (!is_float && suffix == "L") return integer_constant(digits, base, Constant::Kind::Int64, location);
  if (!is_float && suffix == "n") throw CompileError(location, "mincc does not support nativeint");
  throw CompileError(
      {location, "this is neither a number nor a name", {}, {"a name cannot start with a digit"}});
}

Constant read_string(Cursor& cursor) {
  const std::size_t start = cursor.offset++;
  Constant string{Constant::Kind::String};
  while (!cursor.skip("\"")) {
    if (cursor.at_end()) throw CompileError(cursor.span(start, 1), "this string is never closed");
    read_string_part(cursor, string.text);
  }
  return string;
}

std::optional<Constant> read_character(Cursor& cursor) {
  const std::size_t start = cursor.offset++;
  std::string text;
  if (cursor.peek() == '\\') {
    const auto byte = read_escape(cursor);
    if (!byte || !cursor.skip("'"))
      throw CompileError(
          {cursor.span(start, 2),
           "this is not the escape of a character",
           {},
           {R"(the escapes are '\\' '\'' '\"' '\n' '\t' '\b' '\r' '\065' '\x41' and '\o101')"}});
    text = *byte;
  } else if (cursor.at_end() || cursor.peek() == '\'' || (copy_byte(cursor, text), !cursor.skip("'"))) {
    cursor.offset = start;
    return std::nullopt;
  }
  return Constant{Constant::Kind::Char, static_cast<unsigned char>(text[0])};
}

std::string quoted_string_closer(const Cursor& cursor) {
  Cursor ahead = cursor;
  if (!ahead.skip("{")) return "";
  const std::string_view mark = ahead.take_while(is_lower);
  return ahead.skip("|") ? fmt::format("|{}}}", mark) : "";
}

Constant read_quoted_string(Cursor& cursor, const std::string& closer) {
  const Location opener = cursor.span(cursor.offset, closer.size());
  cursor.offset += closer.size();
  Constant string{Constant::Kind::String};
  while (!cursor.skip(closer)) {
    if (cursor.at_end()) throw CompileError(opener, "this string is never closed");
    copy_byte(cursor, string.text);
  }
  return string;
}

Constant negated(Constant number) {
  if (number.kind == Constant::Kind::Float)
    number.real = -number.real;
  else
    number.integer = wrap(0 - static_cast<std::uint64_t>(number.integer), number.kind);
  return number;
}

}  // namespace mincc::syntax
