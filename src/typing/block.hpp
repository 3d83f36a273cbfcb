// Checks a run of `let ... in` and `;` steps.
#pragma once

#include "typing/expression.hpp"

namespace mincc::typing {

/// With `recovers`, an error in one step is reported and the next is checked: that suits the outermost
/// block of a program that is one expression.
ExprId check_block(const Goal& goal, const syntax::Block& block, bool recovers = false);

}  // namespace mincc::typing
