// The few parsers that the grammar adds to Boost.Spirit X3, which here reads tokens, not characters.
//
//     "if"_t                      that token
//     keep("<lower>"_t)           that token, with a pointer to it as the attribute
//     flag("rec"_t)               whether that token is there
//     build(p, f)                 p, with f(builder, location, p's attributes...) as the attribute
//     node<Expr, If, ...>(p)      p, with the id of a new If made of p's attributes
//     separated(p, ","_t)         one p or more, with commas between
//     nested<ExprId>(p)           p, counted against the limit on nesting
//     refuse(p, "objects")        an error if p matches
//
// The rest is X3's own: `a >> b` may fail and leave room for an alternative, `a > b` demands b once a has
// matched, `-a` is optional, `*a` and `+a` repeat, `a % b` is a list with separators, `&a` and `!a` look
// ahead.
#pragma once

#include <boost/fusion/adapted/std_tuple.hpp>
#include <boost/spirit/home/x3.hpp>
#include <ranges>
#include <tuple>

#include "syntax/builder.hpp"
#include "syntax/explain.hpp"

// In a grammar, `a >> b > c` means what it seems to.
#ifdef __clang__
#pragma clang diagnostic ignored "-Woverloaded-shift-op-parentheses"
#endif

namespace mincc::syntax::grammar {

namespace x3 = boost::spirit::x3;

/// The last token is "<end>" and no rule reads past it, so the parsers need not test for the end.
using Iterator = const Token*;
using Context = x3::context<Builder, Builder, x3::unused_type>;

inline Location span(Iterator first, Iterator last) {
  return first == last ? Location{first->location.begin, first->location.begin}
                       : join(first->location, last[-1].location);
}

/// A parser whose attribute is `Result`. X3 wants these names from every parser.
template <class Derived, class Result>
struct Parser : x3::parser<Derived> {
  using attribute_type = Result;
  static constexpr bool has_attribute = !std::is_same_v<Result, x3::unused_type>;
  static constexpr bool handles_container = x3::traits::is_container<Result>::value;
};

struct TokenParser : Parser<TokenParser, x3::unused_type> {
  TokenKind kind;

  bool parse(Iterator& first, Iterator, x3::unused_type, x3::unused_type, x3::unused_type) const {
    if (first->kind != kind) return false;
    ++first;
    return true;
  }
};

consteval TokenParser operator""_t(const char* text, std::size_t size) {
  return {{}, operator""_kind(text, size)};
}

/// Any token that can stand between two operands.
struct InfixParser : Parser<InfixParser, x3::unused_type> {
  bool parse(Iterator& first, Iterator, x3::unused_type, x3::unused_type, x3::unused_type) const {
    if (first->precedence == Precedence::NotInfix) return false;
    ++first;
    return true;
  }
};
inline constexpr InfixParser any_infix{};

template <class Subject>
struct Keep : Parser<Keep<Subject>, const Token*> {
  Subject subject;

  bool parse(Iterator& first, Iterator last, const Context& context, x3::unused_type,
             const Token*& token) const {
    const Iterator start = first;
    if (!subject.parse(first, last, context, x3::unused, x3::unused)) return false;
    token = start;
    return true;
  }
};

template <class Subject>
constexpr Keep<Subject> keep(Subject subject) {
  return {{}, subject};
}

struct Flag : Parser<Flag, bool> {
  TokenParser token;

  bool parse(Iterator& first, Iterator last, x3::unused_type, x3::unused_type, bool& is_there) const {
    is_there = token.parse(first, last, x3::unused, x3::unused, x3::unused);
    return true;
  }
};

constexpr Flag flag(TokenParser token) { return {{}, token}; }

template <class Subject, class Result, class... Parts>
struct Build : Parser<Build<Subject, Result, Parts...>, Result> {
  Subject subject;
  Result (*action)(Builder&, Location, Parts...);

  bool parse(Iterator& first, Iterator last, const Context& context, x3::unused_type, Result& result) const {
    const Iterator start = first;
    std::tuple<Parts...> parts;
    if (!subject.parse(first, last, context, x3::unused, as_attribute(parts))) return false;
    const auto act = [&](Parts&... each) {
      return action(x3::get<Builder>(context), span(start, first), std::move(each)...);
    };
    result = std::apply(act, parts);
    return true;
  }

  /// X3 fills a tuple only from a sequence of two or more attributes.
  static auto& as_attribute(std::tuple<Parts...>& parts) {
    if constexpr (sizeof...(Parts) == 0)
      return x3::unused;
    else if constexpr (sizeof...(Parts) == 1)
      return std::get<0>(parts);
    else
      return parts;
  }
};

template <class Subject, class Result, class... Parts>
constexpr Build<Subject, Result, Parts...> build(Subject subject,
                                                 Result (*action)(Builder&, Location, Parts...)) {
  return {{}, subject, action};
}

/// Makes a `Record` whose members, in order, are the subject's attributes.
template <class Record, class... Parts, class Subject>
constexpr auto record(Subject subject) {
  return build(
      subject, +[](Builder&, Location, Parts... parts) { return Record{std::move(parts)...}; });
}

template <class Node, class Kind, class... Parts, class Subject>
constexpr auto node(Subject subject) {
  return build(
      subject, +[](Builder& builder, Location location, Parts... parts) {
        return builder.add(Node{Kind{std::move(parts)...}, location});
      });
}

/// `element % separator`, except that an element is demanded after each separator.
template <class Element>
struct Separated : Parser<Separated<Element>, std::vector<typename Element::attribute_type>> {
  Element subject;
  TokenParser separator;

  template <class Elements>
  bool parse(Iterator& first, Iterator last, const Context& context, x3::unused_type,
             Elements& elements) const {
    typename Element::attribute_type element{};
    if (!subject.parse(first, last, context, x3::unused, element)) return false;
    elements.push_back(std::move(element));
    while (separator.parse(first, last, context, x3::unused, x3::unused))
      x3::expect[subject].parse(first, last, context, x3::unused, elements.emplace_back());
    return true;
  }
};

template <class Element>
constexpr Separated<Element> separated(Element element, TokenParser separator) {
  return {{}, element, separator};
}

template <class Subject, class Result>
struct Nested : Parser<Nested<Subject, Result>, Result> {
  Subject subject;

  bool parse(Iterator& first, Iterator last, const Context& context, x3::unused_type, Result& result) const {
    const Builder::Level level(x3::get<Builder>(context), first->location);
    return subject.parse(first, last, context, x3::unused, result);
  }
};

template <class Result, class Subject>
constexpr Nested<Subject, Result> nested(Subject subject) {
  return {{}, subject};
}

template <class Subject>
struct Refuse : Parser<Refuse<Subject>, x3::unused_type> {
  Subject subject;
  const char* feature;

  bool parse(Iterator& first, Iterator last, const Context& context, x3::unused_type, x3::unused_type) const {
    const Iterator start = first;
    if (subject.parse(first, last, context, x3::unused, x3::unused))
      throw CompileError(unsupported(span(start, first), feature));
    return true;
  }
};

/// Where `subject` does not match, it succeeds and reads nothing.
template <class Subject>
constexpr Refuse<Subject> refuse(Subject subject, const char* feature) {
  return {{}, subject, feature};
}

}  // namespace mincc::syntax::grammar

// What an error calls a parser that was demanded and did not match. A rule has a name; the others go by
// their first part.
namespace boost::spirit::x3 {

template <>
struct get_info<mincc::syntax::grammar::TokenParser> {
  using result_type = std::string;
  std::string operator()(mincc::syntax::grammar::TokenParser token) const { return describe(token.kind); }
};

template <class Compound>
requires requires(Compound parser) { parser.subject; }
struct get_info<Compound> {
  using result_type = std::string;
  std::string operator()(const Compound& parser) const { return what(parser.subject); }
};

template <class Compound>
requires requires(Compound parser) { parser.left; }
struct get_info<Compound> {
  using result_type = std::string;
  std::string operator()(const Compound& parser) const { return what(parser.left); }
};

}  // namespace boost::spirit::x3
