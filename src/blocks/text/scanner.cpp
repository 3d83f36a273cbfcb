#include "blocks/text/scanner.hpp"

#include <fmt/format.h>

#include <boost/spirit/home/x3.hpp>
#include <charconv>

#include "support/diagnostic.hpp"

namespace mincc::blocks {
namespace {

namespace x3 = boost::spirit::x3;
using x3::char_;
using x3::lit;

const auto blank = char_(" \t\r") | ('#' >> *~char_('\n'));
const auto digit = char_('0', '9');
const auto letter = char_("a-zA-Z_");
const auto word_character = char_("a-zA-Z_0-9.");
const auto identifier = x3::lexeme[x3::raw[letter >> *word_character]];
const auto line_end = lit('\n') | x3::eoi;
const auto whole = -lit('-') >> +digit;
const auto exponent = char_("eE") >> -char_("+-") >> +digit;
const auto real = x3::lexeme[x3::raw[(whole >> (('.' >> *digit >> -exponent) | exponent)) |
                                     (-lit('-') >> "inf" >> !word_character)]];
const auto integer = x3::lexeme[x3::raw[whole]];

template <class Number>
std::optional<Number> convert(const std::string& digits) {
  Number number{};
  const auto error = std::from_chars(digits.data(), digits.data() + digits.size(), number).ec;
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

}  // namespace

template <class Parser, class... Attribute>
bool Scanner::take(const Parser& parser, Attribute&... attribute) {
  const char* at = next_;
  if (!x3::phrase_parse(at, end(), parser, blank, attribute..., x3::skip_flag::dont_post_skip)) return false;
  last_end_ = next_ = at;
  return true;
}

template <class Parser>
bool Scanner::sees(const Parser& parser) const {
  const char* at = next_;
  return x3::phrase_parse(at, end(), parser, blank);
}

bool Scanner::accept(std::string_view punctuation) { return take(lit(std::string(punctuation))); }
bool Scanner::at(std::string_view punctuation) { return sees(lit(std::string(punctuation))); }

bool Scanner::accept_word(std::string_view word) {
  return take(x3::lexeme[lit(std::string(word)) >> !word_character]);
}

std::optional<Scanner::Word> Scanner::word() {
  const Location start = here();
  std::string text;
  if (!take(identifier, text)) return {};
  return Word{text, since(start)};
}

std::string Scanner::peek_word() { return Scanner(*this).word().value_or(Word()).text; }

std::optional<ir::Constant> Scanner::literal() {
  const Location start = here();
  if (accept_word("null")) return ir::Constant::zero(ir::Type::Ptr);
  if (std::uint64_t bits = 0; take(x3::lexeme["nan(0x" >> x3::uint_parser<std::uint64_t, 16>() >> ')'], bits))
    return ir::Constant{ir::Type::Float, static_cast<std::int64_t>(bits)};
  if (std::string digits; take(real, digits)) {
    if (const auto x = convert<double>(digits)) return ir::Constant::real(*x);
  } else if (take(integer, digits)) {
    const auto n = convert<std::int64_t>(digits);
    if (take(x3::no_skip['L']) && n) return ir::Constant::word(*n);
    if (n && ir::wrap_int(*n) == *n) return ir::Constant::integer(*n);
  } else {
    return {};
  }
  throw CompileError(since(start), "this number is out of range");
}

void Scanner::expect(std::string_view punctuation) {
  if (!accept(punctuation)) fail_expecting(fmt::format("`{}`", punctuation));
}

void Scanner::expect_word(std::string_view word) {
  if (!accept_word(word)) fail_expecting(fmt::format("`{}`", word));
}

Scanner::Word Scanner::expect_name(std::string_view what) {
  if (auto found = word()) return *found;
  fail_expecting(what);
}

std::int64_t Scanner::expect_number(std::string_view what, std::int64_t greatest) {
  const Location start = here();
  std::string digits;
  if (!take(integer, digits)) fail_expecting(what);
  const auto number = convert<std::int64_t>(digits);
  if (!number || *number < 0 || *number > greatest)
    throw CompileError(since(start), fmt::format("expected {} from 0 to {}", what, greatest));
  return *number;
}

std::string Scanner::expect_string() {
  expect("\"");
  std::string bytes;
  const auto add = [&](auto& context) { bytes += static_cast<char>(x3::_attr(context)); };
  const auto escape = char_("\\\"")[add] | ('n' >> x3::attr('\n')[add]) | ('t' >> x3::attr('\t')[add]) |
                      ('x' >> x3::uint_parser<unsigned, 16, 2, 2>()[add]);
  take(x3::no_skip[*(('\\' >> escape) | (~char_("\"\\\n"))[add])]);
  if (!take(x3::no_skip['"'])) fail_expecting(R"(a closing `"`, or one of the escapes \\ \" \n \t \xHH)");
  return bytes;
}

void Scanner::end_line() {
  if (!at_line_end()) fail_expecting("the end of the line");
  skip_empty_lines();
}

void Scanner::fail_expecting(std::string_view what) {
  const auto found = Scanner(*this).word();
  throw CompileError(found ? found->location : here(), fmt::format("expected {}", what));
}

void Scanner::skip_empty_lines() { take(*lit('\n')); }
void Scanner::skip_line() { take(*~char_('\n') >> *lit('\n')); }
bool Scanner::at_line_end() { return sees(line_end); }
bool Scanner::at_file_end() { return sees(x3::eoi); }
bool Scanner::at_label() { return sees(identifier >> ((':' >> line_end) | '(' | (lit('{') >> "cold"))); }

Location Scanner::here() {
  x3::parse(next_, end(), *blank);
  return {position(next_), position(next_ == end() ? next_ : next_ + 1)};
}

}  // namespace mincc::blocks
