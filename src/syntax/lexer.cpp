#include "syntax/lexer.hpp"

#include "syntax/comment.hpp"
#include "syntax/explain.hpp"
#include "syntax/literal.hpp"

namespace mincc::syntax {
namespace {

constexpr TokenKind no_kind = "<end>"_kind;

/// An operator ranks by its first characters.
constexpr Precedence symbol_precedence(std::string_view symbol) {
  if (symbol == "|" || symbol == "->" || symbol == "<-" || symbol == "|]") return Precedence::NotInfix;
  if (symbol == ":=") return Precedence::Assign;
  if (symbol == ",") return Precedence::Comma;
  if (symbol == "||" || symbol == "or") return Precedence::Or;
  if (symbol == "&&" || symbol == "&") return Precedence::And;
  if (symbol == "!=" || is_among(symbol[0], "=<>|&$")) return Precedence::Compare;
  if (is_among(symbol[0], "@^")) return Precedence::Append;
  if (symbol == "::") return Precedence::Cons;
  if (is_among(symbol[0], "+-")) return Precedence::Add;
  if (symbol.starts_with("**") || symbol == "lsl" || symbol == "lsr" || symbol == "asr")
    return Precedence::Power;
  if (is_among(symbol[0], "*/%") || symbol == "mod" || symbol == "land" || symbol == "lor" ||
      symbol == "lxor")
    return Precedence::Multiply;
  return Precedence::NotInfix;
}

/// The tokens whose spelling is fixed, ready to be copied.
class ReservedTokens {
 public:
  ReservedTokens() {
    for (std::size_t kind = std::size_t("and"_kind); kind < token_spellings.size(); ++kind)
      add(token_spellings[kind], TokenKind(kind));
    for (const char* word : {"or", "mod", "land", "lor", "lxor", "lsl", "lsr", "asr"})
      add(word, "<infix>"_kind);
  }

  /// The token spelled `text`. If that is not reserved, its kind is `otherwise`.
  Token find(std::string_view text, TokenKind otherwise) const {
    if (text.size() == 1 && by_character_[text[0]].kind != no_kind) return by_character_[text[0]];
    const Name name(text);
    if (name.index() < by_name_.size() && by_name_[name.index()].kind != no_kind)
      return by_name_[name.index()];
    return {otherwise, otherwise == "<infix>"_kind ? symbol_precedence(text) : Precedence::NotInfix, name};
  }

 private:
  void add(std::string_view text, TokenKind kind) {
    const Token token{kind, symbol_precedence(text), Name(text)};
    by_name_.resize(std::max<std::size_t>(by_name_.size(), token.name.index() + 1));
    (text.size() == 1 ? by_character_[text[0]] : by_name_[token.name.index()]) = token;
  }

  std::array<Token, 128> by_character_{};
  std::vector<Token> by_name_;
};

class Lexer {
 public:
  Lexer(const SourceFile& file, Dialect dialect) : cursor_(file), comments_(cursor_, dialect) {}

  Tokens run() && {
    cursor_.skip("\xef\xbb\xbf");  // a byte order mark
    if (cursor_.rest().starts_with("#!")) skip_line();
    result_.tokens.reserve(cursor_.text().size() / 4);
    Location previous = cursor_.span(0, 0);
    do {
      const std::size_t first_attribute = result_.attributes.size();
      while (skip_blanks(), cursor_.rest().starts_with("[@")) read_attribute();
      Token token = next_token();
      // In `let f () = g (); [@@inline] let ...` the attribute ends the definition, so the `;` is idle.
      if (first_attribute < result_.attributes.size() && result_.attributes.back().at_signs > 1 &&
          result_.tokens.size() > 1 && result_.tokens.back().is(";"_kind)) {
        result_.tokens.pop_back();
        previous = result_.tokens.back().location;
      }
      for (std::size_t index = first_attribute; index < result_.attributes.size(); ++index)
        result_.attributes[index].gap = {previous.end, token.location.begin};
      // An error at the end of the file is shown after the last token, where something is missing.
      if (token.is("<end>"_kind)) token.location = {previous.end, previous.end};
      previous = token.location;
      result_.tokens.push_back(token);
    } while (!result_.tokens.back().is("<end>"_kind));
    return std::move(result_);
  }

 private:
  void skip_line() {
    cursor_.take_while([](char c) { return c != '\n'; });
  }

  /// `# 12 "lexer.mll"`, which generators such as ocamllex write.
  bool at_line_directive() const {
    const bool starts_line = cursor_.offset == 0 || cursor_.text()[cursor_.offset - 1] == '\n';
    return starts_line && is_digit(cursor_.peek(cursor_.peek(1) == ' ' ? 2 : 1));
  }

  void skip_blanks() {
    while (true) {
      cursor_.take_while([](char c) { return is_among(c, " \n\t\r\f"); });
      if (cursor_.peek() == '(' && cursor_.peek(1) == '*')
        comments_.skip();
      else if (cursor_.peek() == '#' && at_line_directive())
        skip_line();
      else
        return;
    }
  }

  Token next_token() {
    skip_blanks();
    const std::size_t start = cursor_.offset;
    Token token = cursor_.at_end() ? Token{"<end>"_kind} : read_token();
    token.location = cursor_.since(start);
    return token;
  }

  Token read_token() {
    const char first = cursor_.peek(), second = cursor_.peek(1);
    if (is_upper(first)) return {"<Upper>"_kind, {}, Name(cursor_.take_while(is_word_part))};
    if (is_lower(first)) return read_word();
    if (is_digit(first)) return constant(read_number(cursor_));
    switch (first) {
      case '"': return constant(read_string(cursor_));
      case '\'': return read_quote();
      case '{': return read_brace();
      case '~': return read_label("<~label:>"_kind);
      case '?': return read_label("<?label:>"_kind);
      case '!':
        return read_symbol(second == '=' && !is_symbol(cursor_.peek(2)) ? "<infix>"_kind : "<prefix>"_kind);
      case '.':
        return is_among(second, "!$%&*+-/:=>?@^|") ? read_symbol("<dot op>"_kind) : fixed(second == '.');
      case '|': return second == ']' ? fixed(true) : read_symbol("<infix>"_kind);
      case ':': return fixed(is_among(second, ":=>"));
      case ';': return fixed(second == ';');
      case '[': return fixed(is_among(second, "|%"));
      default: break;
    }
    if (is_among(first, "()]},`#")) return fixed(false);
    if (is_symbol(first)) return read_symbol("<infix>"_kind);
    throw CompileError(explain_stray_character(cursor_));
  }

  /// Punctuation of one character or two.
  Token fixed(bool has_two_characters) {
    const std::size_t start = cursor_.offset;
    cursor_.offset += has_two_characters ? 2 : 1;
    return reserved_.find(cursor_.text_since(start), no_kind);
  }

  Token read_symbol(TokenKind kind) { return reserved_.find(cursor_.take_while(is_symbol), kind); }

  Token read_word() {
    const std::size_t start = cursor_.offset;
    const Token word = reserved_.find(cursor_.take_while(is_word_part), "<lower>"_kind);
    if (!word.is("let"_kind, "and"_kind) || !is_among(cursor_.peek(), "$&*+-/<=>@^|")) return word;
    ++cursor_.offset;
    cursor_.take_while([](char c) { return is_symbol(c) && !is_among(c, ".<~"); });
    return {word.is("let"_kind) ? "<let op>"_kind : "<and op>"_kind, {}, Name(cursor_.text_since(start))};
  }

  /// `~name:`, or else an operator such as `~` or `~-`.
  Token read_label(TokenKind kind) {
    const std::size_t start = cursor_.offset++;
    if (is_lower(cursor_.peek())) {
      const std::string_view name = cursor_.take_while(is_word_part);
      if (cursor_.skip(":")) return {kind, {}, Name(name)};
    }
    cursor_.offset = start;
    return read_symbol("<prefix>"_kind);
  }

  Token read_quote() {
    if (auto character = read_character(cursor_)) return constant(std::move(*character));
    const std::size_t start = cursor_.offset++;
    const std::string_view name = is_letter(cursor_.peek()) ? cursor_.take_while(is_word_part) : "";
    if (!name.empty()) return {"<'a>"_kind, {}, Name(name)};
    throw CompileError({cursor_.since(start),
                        "single quotes hold exactly one byte",
                        {},
                        {"longer text, and a letter outside ASCII, go in double quotes"}});
  }

  Token read_brace() {
    const std::string closer = quoted_string_closer(cursor_);
    return closer.empty() ? fixed(false) : constant(read_quoted_string(cursor_, closer));
  }

  Token constant(Constant value) {
    result_.constants.push_back(std::move(value));
    return {"<constant>"_kind, {}, {}, static_cast<std::uint32_t>(result_.constants.size() - 1)};
  }

  /// `[@name payload]`. The payload is any tokens whose square brackets balance.
  void read_attribute() {
    const std::size_t start = cursor_.offset++;
    const int at_signs = static_cast<int>(cursor_.take_while([](char c) { return c == '@'; }).size());
    skip_blanks();
    cursor_.skip("ocaml.");
    const Name name(cursor_.take_while([](char c) { return is_word_part(c) || c == '.'; }));
    if (name.empty()) throw CompileError(cursor_.since(start), "this attribute has no name");

    std::vector<Token> payload;
    for (std::size_t depth = 1; depth > 0;) {
      const Token& token = payload.emplace_back(next_token());
      if (token.is("<end>"_kind))
        throw CompileError(cursor_.span(start, 2), "this attribute is never closed");
      if (token.is("["_kind, "[%"_kind)) ++depth;
      if (token.is("]"_kind)) --depth;
    }
    const Token& word = payload.front();
    std::string text =
        word.is("<constant>"_kind) ? result_.constants[word.constant].text : word.name.string();
    result_.attributes.push_back({{name, payload.size() == 2 ? text : "", cursor_.since(start)}, at_signs});
  }

  static const ReservedTokens& reserved_tokens() {
    static const ReservedTokens tokens;
    return tokens;
  }

  Cursor cursor_;
  CommentSkipper comments_;
  const ReservedTokens& reserved_ = reserved_tokens();
  Tokens result_;
};

}  // namespace

Tokens lex(const SourceFile& file, Dialect dialect) { return Lexer(file, dialect).run(); }

}  // namespace mincc::syntax
