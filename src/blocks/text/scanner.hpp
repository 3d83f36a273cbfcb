// The tokens of the text form, each read by a small Boost.Spirit X3 parser. The form has one item on a line
// and no nesting, so the reader asks for the tokens that it expects, and every error can say what was
// missing.
#pragma once

#include <optional>
#include <string>

#include "ir/value.hpp"
#include "support/source.hpp"

namespace mincc::blocks {

class Scanner {
 public:
  struct Word {
    std::string text;
    Location location;
  };

  explicit Scanner(const SourceFile& file) : file_(file), next_(file.text.data()), last_end_(next_) {}

  /// Each of these takes its token if that comes next, and otherwise nothing.
  bool accept(std::string_view punctuation);
  bool accept_word(std::string_view word);
  std::optional<Word> word();
  /// An Int, a Word, a Float or `null`.
  std::optional<ir::Constant> literal();

  /// These throw a CompileError if something else comes next.
  void expect(std::string_view punctuation);
  void expect_word(std::string_view word);
  Word expect_name(std::string_view what);
  std::int64_t expect_number(std::string_view what, std::int64_t greatest);
  std::string expect_string();
  /// Also skips the empty lines that follow.
  void end_line();
  [[noreturn]] void fail_expecting(std::string_view what);

  void skip_empty_lines();
  /// Skips whatever is left of the line, and the empty lines that follow.
  void skip_line();
  bool at_line_end();
  bool at_file_end();
  /// Whether the line starts a block.
  bool at_label();
  bool at(std::string_view punctuation);
  /// The next word, without taking it; empty if there is none.
  std::string peek_word();

  /// Where the next token starts.
  Location here();
  /// From `start` to the end of the last token taken.
  Location since(Location start) const { return {start.begin, position(last_end_)}; }

 private:
  template <class Parser, class... Attribute>
  bool take(const Parser& parser, Attribute&... attribute);
  template <class Parser>
  bool sees(const Parser& parser) const;
  std::uint32_t position(const char* at) const { return file_.start + (at - file_.text.data()); }
  const char* end() const { return file_.text.data() + file_.text.size(); }

  const SourceFile& file_;
  const char* next_;
  const char* last_end_;
};

}  // namespace mincc::blocks
