// Recognises the usual mistakes behind a type error.
#pragma once

#include "typing/mismatch.hpp"

namespace mincc::typing {

/// At most one hint, for `expr` of type `actual`.
std::vector<std::string> mismatch_hints(const Scope& scope, syntax::ExprId expr, TypeId actual,
                                        const Expected& expected, const Clash& clash);

/// A hint, if the case at `later` is indented as though it belonged to a `match` around that of `first`.
std::vector<std::string> stray_case_hints(const Scope& scope, Location first, Location later);

/// Warns if `expr`, of `type`, comes before a `;` or is a loop's body, and yields a value that is then lost.
void warn_if_discarded(const Scope& scope, syntax::ExprId expr, TypeId type);

/// Warns if `statement` is an `if`, and what comes `next` is indented as though it were part of its last
/// branch.
void warn_if_misindented(const Scope& scope, syntax::ExprId statement, Location next);

}  // namespace mincc::typing
