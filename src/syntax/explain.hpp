// Turns "the grammar stopped here" into a message that says what is probably wrong.
#pragma once

#include <span>
#include <string>

#include "support/diagnostic.hpp"
#include "syntax/cursor.hpp"
#include "syntax/token.hpp"

namespace mincc::syntax {

/// `read` runs from the file's first token to the one that does not fit. `expected` is what the grammar
/// demanded there, and empty if the file could have ended before it.
Diagnostic explain_syntax_error(const SourceFile& file, std::span<const Token> read,
                                const std::string& expected);

/// The cursor is at a byte that starts no token.
Diagnostic explain_stray_character(const Cursor& cursor);

/// For a part of OCaml that is outside mincc's language.
Diagnostic unsupported(Location location, std::string_view feature);

/// "`then`", or "a name".
std::string describe(TokenKind kind);

}  // namespace mincc::syntax
