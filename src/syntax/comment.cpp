#include "syntax/comment.hpp"

#include <algorithm>
#include <utility>

#include "support/diagnostic.hpp"
#include "support/unicode.hpp"
#include "syntax/literal.hpp"

namespace mincc::syntax {
namespace {

bool is_shift_jis_lead(unsigned char byte) {
  return (0x81 <= byte && byte <= 0x9f) || (0xe0 <= byte && byte <= 0xfc);
}

/// Kana start with the bytes 0x82 and 0x83, which Latin-1 and EUC-JP do not use.
bool looks_like_shift_jis(std::string_view text) {
  return text.find_first_of("\x82\x83") != text.npos && !is_utf8(text);
}

/// The length of the character literal that `text` starts with, or 1 if the quote starts none.
std::size_t character_literal_length(std::string_view text) {
  if (text.starts_with("''")) return 2;
  if (!text.starts_with("'\\")) return text.size() > 2 && text[2] == '\'' ? 3 : 1;
  const std::size_t closer = text.substr(0, 7).find('\'', 3);
  if (closer == text.npos) return 1;
  const bool is_code = std::ranges::all_of(text.substr(2, closer - 2), is_word_part);
  return closer == 3 || is_code ? closer + 1 : 1;
}

}  // namespace

void CommentSkipper::skip() {
  const std::size_t start = cursor_.offset;
  if (skip_to_close()) return;
  cursor_.offset = start;
  if (std::exchange(reads_strings_, false)) return skip();

  Diagnostic unclosed{cursor_.span(start, 2), "this comment is never closed"};
  if (cursor_.rest().starts_with("(*)"))
    unclosed.hints.push_back("`(*)` opens a comment; the multiplication function is `( * )`");
  else if (cursor_.rest().find("*)") != std::string_view::npos)
    unclosed.hints.push_back("comments nest: each `(*` inside it needs a `*)` of its own");
  throw CompileError(unclosed);
}

bool CommentSkipper::skip_to_close() {
  std::size_t depth = 0;
  while (!cursor_.at_end()) {
    if (cursor_.skip("(*"))
      ++depth;
    else if (cursor_.skip("*)")) {
      if (--depth == 0) return true;
    } else if (reads_strings_)
      skip_code_part();
    else
      ++cursor_.offset;
  }
  return false;
}

void CommentSkipper::skip_code_part() {
  const char first = cursor_.peek();
  if (is_letter(first)) {
    cursor_.take_while(is_word_part);
  } else if (first == '\'') {
    cursor_.offset += character_literal_length(cursor_.rest());
  } else if (cursor_.skip("\"")) {
    while (!cursor_.at_end() && !cursor_.skip("\""))
      if (!cursor_.skip("\\\\") && !cursor_.skip("\\\"")) skip_character();
  } else if (const std::string closer = first == '{' ? quoted_string_closer(cursor_) : ""; !closer.empty()) {
    cursor_.offset =
        std::min(cursor_.text().find(closer, cursor_.offset + closer.size()), cursor_.text().size());
  } else {
    skip_character();
  }
}

// In Shift-JIS the second byte of a character can be that of `\` or `{`.
void CommentSkipper::skip_character() {
  const bool may_be_pair =
      is_shift_jis_lead(cursor_.peek()) && static_cast<unsigned char>(cursor_.peek(1)) >= 0x40;
  if (may_be_pair && !is_shift_jis_) is_shift_jis_ = looks_like_shift_jis(cursor_.text());
  cursor_.offset += may_be_pair && *is_shift_jis_ ? 2 : 1;
}

}  // namespace mincc::syntax
