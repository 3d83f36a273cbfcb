// Checks applications, and resolves labels. With `f : ?step:int -> from:int -> int -> t`,
//     f ~from:0 9     becomes     f None 0 9
//     f 9             becomes     let a = 9 in fun from -> f None from a
#pragma once

#include "typing/expression.hpp"

namespace mincc::typing {

ExprId check_application(const Goal& goal, const syntax::Apply& apply);

/// Like `check_expression`, but a function drops its leading optional parameters if a plain one is expected.
ExprId check_argument(const Scope& scope, syntax::ExprId id, const Expected& expected);

}  // namespace mincc::typing
