// Tokens: what the lexer makes and the grammar reads.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "syntax/tree.hpp"

namespace mincc::syntax {

/// Every kind of token, by its spelling. A word in angle brackets stands for a class of tokens.
// clang-format off
inline constexpr auto token_spellings = std::to_array<std::string_view>({
    "<end>", "<lower>", "<Upper>", "<constant>", "<'a>", "<~label:>", "<?label:>",
    "<infix>", "<prefix>", "<let op>", "<and op>", "<dot op>",
    "and", "as", "assert", "begin", "class", "constraint", "do", "done", "downto", "else", "end",
    "exception", "external", "false", "for", "fun", "function", "functor", "if", "in", "include",
    "inherit", "initializer", "lazy", "let", "match", "method", "module", "mutable", "new", "nonrec",
    "object", "of", "open", "private", "rec", "sig", "struct", "then", "to", "true", "try", "type",
    "val", "virtual", "when", "while", "with",
    "_", "(", ")", "[", "]", "[|", "|]", "{", "}", ",", ";", ";;", ":", "::", ":=", ":>", ".", "..",
    "->", "<-", "|", "=", "*", "+", "+.", "+=", "-", "-.", "<", "!", "~", "?", "`", "#", "[%"});
// clang-format on

/// A position in `token_spellings`. Write one as "let"_kind.
enum class TokenKind : std::uint8_t {};

consteval TokenKind operator""_kind(const char* text, std::size_t size) {
  std::size_t position = 0;
  while (token_spellings.at(position) != std::string_view(text, size)) ++position;
  return TokenKind(position);
}

constexpr std::string_view spelling(TokenKind kind) { return token_spellings[std::size_t(kind)]; }
constexpr bool is_keyword(TokenKind kind) { return "and"_kind <= kind && kind <= "with"_kind; }

/// Of infix operators, loosest first.
enum class Precedence : std::uint8_t {
  NotInfix,
  Assign,
  Comma,
  Or,
  And,
  Compare,
  Append,
  Cons,
  Add,
  Multiply,
  Power
};

struct Token {
  TokenKind kind;
  Precedence precedence = Precedence::NotInfix;
  Name name;                   ///< of a word, operator, label or type variable
  std::uint32_t constant = 0;  ///< a position in `Tokens::constants`
  Location location;

  template <class... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind == kinds) || ...);
  }
};

/// Attributes may stand almost anywhere, so they are kept beside the tokens and out of the grammar.
struct LooseAttribute {
  Attribute attribute;
  int at_signs;  ///< 1 for `[@a]`, 2 for `[@@a]`
  Location gap;  ///< from the end of the token before it to the start of the token after it
};

struct Tokens {
  std::vector<Token> tokens;  ///< the last is "<end>"
  std::vector<Constant> constants;
  std::vector<LooseAttribute> attributes;
};

}  // namespace mincc::syntax
