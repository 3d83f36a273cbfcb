// The grammar says only which token does not fit, and what it wanted. The tokens before that one tell the
// rest: which brackets are open, which `let` still waits for its `in`, and which slip is the likely one.
#include "syntax/explain.hpp"

#include <fmt/format.h>

#include <optional>

namespace mincc::syntax {
namespace {

struct Pair {
  TokenKind opener, closer;
};

constexpr Pair brackets[] = {{"("_kind, ")"_kind},       {"["_kind, "]"_kind},
                             {"[|"_kind, "|]"_kind},     {"{"_kind, "}"_kind},
                             {"begin"_kind, "end"_kind}, {"struct"_kind, "end"_kind},
                             {"sig"_kind, "end"_kind},   {"do"_kind, "done"_kind}};

constexpr Pair keyword_pairs[] = {{"let"_kind, "in"_kind},   {"<let op>"_kind, "in"_kind},
                                  {"if"_kind, "then"_kind},  {"match"_kind, "with"_kind},
                                  {"try"_kind, "with"_kind}, {"while"_kind, "do"_kind},
                                  {"for"_kind, "do"_kind}};

const Pair* find_pair(std::span<const Pair> pairs, TokenKind Pair::*side, TokenKind kind) {
  const auto found = std::ranges::find(pairs, kind, side);
  return found == pairs.end() ? nullptr : &*found;
}

class SyntaxError {
 public:
  SyntaxError(const SourceFile& file, std::span<const Token> read, const std::string& expected)
      : file_(file), read_(read), found_(read.back()), expected_(expected) {}

  Diagnostic explain() const {
    if (is_keyword_as_name())
      return {found_.location,
              quoted(found_) + " is a keyword, so it cannot be a name",
              {},
              {fmt::format("choose another name, such as `{}_`", text(found_))}};
    if (const char* feature = refused_feature()) return unsupported(found_.location, feature);

    const std::optional<Diagnostic> unbalanced = unbalanced_bracket();
    if (unbalanced) return *unbalanced;

    Diagnostic error = plain_message();
    if (const Token* opener = awaited_bracket())
      error.notes.push_back({opener->location, fmt::format("this {} is still open", quoted(*opener))});
    if (const Token* keyword = unfinished_keyword())
      error.notes.push_back(
          {keyword->location, fmt::format("this {} needs its {}", quoted(*keyword), expected_)});
    if (const char* hint = likely_slip()) error.hints.push_back(hint);
    return error;
  }

 private:
  /// The token so many places before the one that does not fit. Before the first there is "<end>".
  Token before(std::size_t count = 1) const {
    return count < read_.size() ? read_[read_.size() - 1 - count] : Token{"<end>"_kind};
  }
  Token after() const { return found_.is("<end>"_kind) ? found_ : (&found_)[1]; }
  bool expects(TokenKind kind) const { return expected_ == describe(kind); }

  std::string_view text(Location location) const {
    return std::string_view(file_.text).substr(location.begin - file_.start, location.end - location.begin);
  }
  std::string_view text(const Token& token) const { return text(token.location); }
  bool on_one_line(const Token& first, const Token& last) const {
    return first.location &&
           text(Location{first.location.begin, last.location.begin}).find('\n') == std::string::npos;
  }
  bool starts_line(const Token& token) const {
    return token.location.begin == file_.start || file_.text[token.location.begin - file_.start - 1] == '\n';
  }
  std::string quoted(const Token& token) const {
    if (token.is("<end>"_kind)) return describe(token.kind);
    if (token.is("<constant>"_kind) && !is_digit(text(token)[0]))
      return text(token)[0] == '\'' ? "a character" : "a string";
    return fmt::format("`{:.40}`", text(token));
  }

  Diagnostic plain_message() const {
    if (expected_.empty()) return {found_.location, quoted(found_) + " is not expected here"};
    return {found_.location, fmt::format("expected {}, but found {}", expected_, quoted(found_))};
  }

  bool is_keyword_as_name() const {
    const bool is_word = is_keyword(found_.kind) || (found_.is("<infix>"_kind) && is_letter(text(found_)[0]));
    if (!is_word || !on_one_line(before(), found_)) return false;
    if (before().is("let"_kind, "rec"_kind, "for"_kind, "mutable"_kind, "~"_kind, "?"_kind)) return true;
    const bool could_be_name =
        before().is("<lower>"_kind, "and"_kind, "fun"_kind, "{"_kind, ";"_kind, "("_kind, ","_kind);
    if (could_be_name && after().is("="_kind, "->"_kind, ":"_kind, ","_kind)) return true;
    // Among the parameters of a function, the words that beginners most often pick.
    return (expects("="_kind) || expects("->"_kind)) &&
           found_.is("val"_kind, "new"_kind, "end"_kind, "to"_kind, "method"_kind, "object"_kind,
                     "class"_kind, "type"_kind);
  }

  const char* refused_feature() const {
    if (found_.is("`"_kind)) return "polymorphic variants";
    if (found_.is("[%"_kind) || (before().is("let"_kind, "match"_kind) && found_.name == "%"))
      return "extension nodes";
    if (found_.is("#"_kind) && (starts_line(found_) || before().is(";;"_kind))) return "toplevel directives";
    if (found_.is("#"_kind, "class"_kind, "object"_kind, "new"_kind, "method"_kind, "inherit"_kind))
      return "objects";
    if (before().name == "effect" && expects("->"_kind)) return "effect handlers";
    return nullptr;
  }

  /// Goes back over whole pairs to the opener that still waits for its closer.
  const Token* innermost_opener(std::span<const Pair> pairs,
                                std::optional<TokenKind> only_closer = {}) const {
    std::size_t closed = 0;
    for (const Token* token = &found_; token-- != read_.data();) {
      const Pair* const opened = find_pair(pairs, &Pair::opener, token->kind);
      if (only_closer ? token->is(*only_closer) : find_pair(pairs, &Pair::closer, token->kind) != nullptr)
        ++closed;
      if (opened && opened->closer == only_closer.value_or(opened->closer) && closed-- == 0) return token;
    }
    return nullptr;
  }

  /// The open bracket whose closer the grammar demanded.
  const Token* awaited_bracket() const {
    const Token* const opener = innermost_opener(brackets);
    return opener && expects(find_pair(brackets, &Pair::opener, opener->kind)->closer) ? opener : nullptr;
  }

  std::optional<Diagnostic> unbalanced_bracket() const {
    const Pair* const closed = find_pair(brackets, &Pair::closer, found_.kind);
    if (closed && !closes_comment() && !innermost_opener(brackets))
      return Diagnostic{found_.location,
                        fmt::format("this {} has no {} to close", quoted(found_), describe(closed->opener))};
    // A token that ends or starts a phrase suggests a forgotten closer. Any other is itself the mistake.
    const bool ends_phrase =
        closed || starts_line(found_) ||
        found_.is("<end>"_kind, ";;"_kind, "in"_kind, "then"_kind, "do"_kind, "with"_kind);
    const Token* const opener = awaited_bracket();
    if (!opener || !ends_phrase) return std::nullopt;
    return Diagnostic{opener->location,
                      fmt::format("this {} is never closed", quoted(*opener)),
                      {{found_.location, plain_message().message}}};
  }

  const Token* unfinished_keyword() const {
    for (const Pair& pair : keyword_pairs)
      if (expects(pair.closer)) return innermost_opener(keyword_pairs, pair.closer);
    return nullptr;
  }

  bool closes_comment() const {
    return found_.is(")"_kind) && before().is("*"_kind) && before().location.end == found_.location.begin;
  }

  const char* slip_with_let() const {
    const Token* const let = expects("in"_kind) ? unfinished_keyword() : nullptr;
    if (let && let != read_.data() && let[-1].is(";"_kind) && starts_line(*let))
      return "the `;` before that `let` makes it part of the definition above; remove the `;`";
    if (let) return "inside an expression, a definition is `let name = value in ...`";
    if (found_.is("in"_kind) && expected_.empty())
      return "`in` follows only a `let` inside an expression; start the expression with `let () =`, or look "
             "for a "
             "missing `in` above";
    return nullptr;
  }

  const char* slip_with_expression() const {
    if (expects("then"_kind) || expected_ == "an expression") return nullptr;
    if (found_.is("else"_kind))
      return "`;` ends an `if`; put `begin ... end` around the steps after `then`, and no `;` before `else`";
    if (found_.is("then"_kind)) return "another condition is `else if ... then`";
    if (!found_.is("if"_kind, "match"_kind, "fun"_kind, "function"_kind, "try"_kind, "for"_kind, "while"_kind,
                   "assert"_kind, "lazy"_kind) ||
        expects("="_kind))
      return nullptr;
    if (expects("in"_kind) && !on_one_line(before(), found_))
      return "an `in` or a `;` may be missing at the end of the line above";
    if (on_one_line(before(), found_)) return "an argument that starts with a keyword needs parentheses";
    if (expected_.empty() && starts_line(found_))
      return "an expression after a definition needs `let () =` before it";
    return "a `;` may be missing at the end of the line above";
  }

  const char* slip_with_symbol() const {
    if (closes_comment()) return "this `*)` closes no comment";
    if (found_.is("<'a>"_kind)) return "single quotes hold one character; longer text goes in double quotes";
    if (found_.name == "//") return "a comment is written `(* ... *)`";
    if (found_.is("."_kind) && after().is("<constant>"_kind))
      return "a float starts with a digit, as in `0.5`";
    if (before().is("."_kind) && found_.is("<constant>"_kind))
      return "a float starts with a digit, as in `0.5`, and an element of an array is `a.(0)`";

    if (expects("->"_kind) && (found_.name == "=>" || found_.is("="_kind))) return "the arrow is `->`";
    if (expects("="_kind) && (found_.name == "==" || found_.is(":="_kind, "<-"_kind, "->"_kind)))
      return "a definition is written with a single `=`";
    if (expects("="_kind) && found_.is("<infix>"_kind) && text(found_).starts_with('='))
      return "symbols that touch make one operator; put a space after the `=`";
    if (expects("}"_kind) && found_.is(","_kind)) return "fields are separated by `;`";
    if (expects("->"_kind) && found_.is("<lower>"_kind, "_"_kind, "<constant>"_kind, "("_kind))
      return "a pattern cannot call a function, and a constructor's arguments are written `C (a, b)`";
    if (found_.is("|"_kind) && expected_ != "an expression" && expected_ != "a pattern")
      return "cases belong to `match`, `function` or `try`; `fun` has only one";
    if (found_.is("->"_kind) && expected_ != "an expression")
      return "a `|` may be missing before this case, or a `fun`";
    if (found_.is("<Upper>"_kind) && before().is("let"_kind, "rec"_kind, "type"_kind)) return lowercase_names;
    if (expects("="_kind) && before(2).is("<Upper>"_kind) && before(3).is("let"_kind, "rec"_kind))
      return lowercase_names;
    return nullptr;
  }

  const char* likely_slip() const {
    if (const char* hint = slip_with_symbol()) return hint;
    if (const char* hint = slip_with_expression()) return hint;
    return slip_with_let();
  }

  static constexpr const char* lowercase_names =
      "the names of values and types start with a lowercase letter";

  const SourceFile& file_;
  std::span<const Token> read_;
  const Token& found_;
  const std::string& expected_;
};

}  // namespace

Diagnostic explain_syntax_error(const SourceFile& file, std::span<const Token> read,
                                const std::string& expected) {
  return SyntaxError(file, read, expected).explain();
}

Diagnostic unsupported(Location location, std::string_view feature) {
  return {location, fmt::format("mincc does not support {}", feature)};
}

std::string describe(TokenKind kind) {
  if (kind == "<end>"_kind) return "the end of the file";
  if (kind == "<lower>"_kind) return "a name";
  if (kind == "<constant>"_kind) return "a constant";
  if (kind == "<'a>"_kind) return "a type variable";
  return fmt::format("`{}`", spelling(kind));
}

}  // namespace mincc::syntax
