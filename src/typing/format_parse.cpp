#include "typing/format_parse.hpp"

#include <fmt/format.h>

#include "support/diagnostic.hpp"

namespace mincc::typing::formats {
namespace {

using Kind = Conversion::Kind;

constexpr std::int64_t largest_size = 1'000'000'000;

bool is_one_of(char c, std::string_view letters) { return letters.find(c) != std::string_view::npos; }

class FormatParser {
 public:
  FormatParser(std::string_view format, Location location) : format_(format), location_(location) {}

  std::vector<FormatPiece> parse() {
    std::vector<FormatPiece> pieces(1);
    while (position_ < format_.size()) {
      start_ = position_;
      if (!accept("%") || next_is("%@"))
        pieces.back().text += next();
      else
        add_conversion(pieces);
    }
    return pieces;
  }

 private:
  void add_conversion(std::vector<FormatPiece>& pieces) {
    Conversion conversion;
    conversion.is_skipped = accept("_");
    conversion.flags = read_flags();
    conversion.width = read_size();
    if (accept(".")) {
      conversion.precision = read_size();
      if (!conversion.precision) conversion.precision.written = 0;
    }
    conversion.letter = next();
    conversion.kind = read_kind(conversion);
    check(conversion);
    pieces.back().conversion = conversion;
    pieces.emplace_back();
  }

  int read_flags() {
    constexpr std::string_view in_bit_order = "-0+ #";
    int flags = 0;
    while (next_is(in_bit_order)) flags |= 1 << in_bit_order.find(next());
    return flags;
  }

  FormatSize read_size() {
    FormatSize size{.is_argument = accept("*")};
    while (!size.is_argument && next_is("0123456789")) {
      size.written = 10 * size.written.value_or(0) + (next() - '0');
      if (size.written > largest_size)
        fail(fmt::format("a width or precision may be at most {}", largest_size));
    }
    return size;
  }

  Kind read_kind(Conversion& conversion) {
    constexpr std::string_view integer_letters = "diuxXo";
    const char letter = conversion.letter;
    if (is_one_of(letter, "lLn") && next_is(integer_letters)) {
      conversion.letter = next();
      if (letter == 'n') fail("mincc has no nativeint", "use an int with %d, or an int64 with %Ld");
      return letter == 'l' ? Kind::Int32 : Kind::Int64;
    }
    if (is_one_of(letter, integer_letters)) return Kind::Int;
    if (is_one_of(letter, "fFeEgGhH")) return Kind::Float;
    if (is_one_of(letter, "sS")) return Kind::String;
    if (is_one_of(letter, "cC")) return Kind::Char;
    if (is_one_of(letter, "bB")) return Kind::Bool;
    if (is_one_of(letter, "nlLN")) return Kind::Counter;
    switch (letter) {
      case '[': conversion.members = read_members(); return Kind::Members;
      case 'a': return Kind::Printer;
      case 't': return Kind::Action;
      case 'r': return Kind::Reader;
      case '!': return Kind::Flush;
      case ',': return Kind::Nothing;
      case '(':
      case '{': fail("mincc does not support formats as arguments of formats");
      default: fail("there is no such conversion", "write %% for a percent sign");
    }
  }

  /// What follows `%[`. A `]` that comes first is a member, and so is a `-` that comes first or last.
  std::bitset<256> read_members() {
    const bool is_complement = accept("^");
    std::bitset<256> members;
    do {
      const unsigned first = read_member();
      const bool is_range = next_is("-") && !format_.substr(position_).starts_with("-]") && accept("-");
      for (unsigned c = first, last = is_range ? read_member() : first; c <= last; ++c) members.set(c);
    } while (!accept("]"));
    return is_complement ? ~members : members;
  }

  unsigned char read_member() {
    const char c = next();
    return c == '%' && next_is("%@") ? next() : c;
  }

  void check(const Conversion& conversion) const {
    const auto is = [&](auto... kinds) { return ((conversion.kind == kinds) || ...); };
    const bool has_star = conversion.width.is_argument || conversion.precision.is_argument;
    if (has_star && (conversion.is_skipped ||
                     !is(Kind::Int, Kind::Int32, Kind::Int64, Kind::Float, Kind::String, Kind::Bool)))
      fail("`*` cannot be used here");
    if (conversion.is_skipped && is(Kind::Printer, Kind::Action, Kind::Flush, Kind::Nothing))
      fail("`_` cannot be used here");
  }

  bool next_is(std::string_view choices) const {
    return position_ < format_.size() && is_one_of(format_[position_], choices);
  }

  bool accept(std::string_view choices) { return next_is(choices) && ++position_; }

  char next() {
    if (position_ == format_.size())
      fail("the format ends before the conversion does", "write %% for a percent sign");
    return format_[position_++];
  }

  /// The conversion itself, if the literal has no escapes and so maps to its text byte for byte.
  Location blamed() const {
    if (location_.end - location_.begin != format_.size() + 2) return location_;
    const auto at = [&](std::size_t offset) {
      return location_.begin + 1 + static_cast<std::uint32_t>(offset);
    };
    return {at(start_), at(position_)};
  }

  [[noreturn]] void fail(std::string_view reason, const char* hint = nullptr) const {
    Diagnostic diagnostic{blamed(), fmt::format("invalid conversion {:?} in this format: {}",
                                                format_.substr(start_, position_ - start_), reason)};
    if (hint) diagnostic.hints.emplace_back(hint);
    throw CompileError(std::move(diagnostic));
  }

  std::string_view format_;
  Location location_;
  std::size_t position_ = 0;
  std::size_t start_ = 0;  ///< of the conversion being read
};

}  // namespace

std::vector<FormatPiece> parse_format(std::string_view format, Location location) {
  return FormatParser(format, location).parse();
}

}  // namespace mincc::typing::formats
