// Checks the cases of `match`, `try` and `function`.
#pragma once

#include "typing/expression.hpp"

namespace mincc::typing {

/// A `match` or a `try`.
ExprId check_match(const Goal& goal, const syntax::Match& source);

/// The cases of `source`, applied to `scrutinee`. What `goal` expects is expected of their bodies.
ExprId check_cases(const Goal& goal, const syntax::Match& source, ExprId scrutinee);

/// Returns whether `cases` are exhaustive. Warns at `location` if not, and at any case that is unused.
bool check_exhaustive(const Scope& scope, const std::vector<Case>& cases, Location location);

}  // namespace mincc::typing
