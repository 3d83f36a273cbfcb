// Reads numbers, characters and strings. Each function starts at the literal's first byte, and leaves the
// cursor after its last.
#pragma once

#include <optional>

#include "syntax/cursor.hpp"
#include "syntax/tree.hpp"

namespace mincc::syntax {

Constant read_number(Cursor& cursor);
Constant read_string(Cursor& cursor);
/// Nothing, with the cursor unmoved, if the quote is that of a type variable.
std::optional<Constant> read_character(Cursor& cursor);

/// At `{id|`, the `|id}` that closes it. Elsewhere an empty string.
std::string quoted_string_closer(const Cursor& cursor);
Constant read_quoted_string(Cursor& cursor, const std::string& closer);

/// Minus a numeric constant.
Constant negated(Constant number);

}  // namespace mincc::syntax
