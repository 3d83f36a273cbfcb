// Skips comments. They nest and may hold any bytes.
//
// OCaml also reads strings inside a comment, so that code with "*)" in it can be commented out. MinCaml
// does not, and allows a lone quote. A file that fails by OCaml's rule gets MinCaml's from there on.
#pragma once

#include <optional>

#include "syntax/cursor.hpp"
#include "syntax/parse.hpp"

namespace mincc::syntax {

class CommentSkipper {
 public:
  CommentSkipper(Cursor& cursor, Dialect dialect)
      : cursor_(cursor), reads_strings_(dialect == Dialect::OCaml) {}

  /// The cursor is at a `(*`.
  void skip();

 private:
  bool skip_to_close();
  void skip_code_part();
  void skip_character();

  Cursor& cursor_;
  bool reads_strings_;
  std::optional<bool> is_shift_jis_;  ///< found out when it first matters
};

}  // namespace mincc::syntax
