// Checks literals. A string may be a format, and `__LINE__` and its like are literals too.
#pragma once

#include "typing/expression.hpp"

namespace mincc::typing {

ExprId check_constant(const Goal& goal, const syntax::Constant& constant);

/// The value of `__FILE__`, `__LINE__`, `__LOC__`, `__POS__` or `__MODULE__`; none for any other `name`.
ExprId check_source_place(const Goal& goal, const syntax::Path& name);

}  // namespace mincc::typing
