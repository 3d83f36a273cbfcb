// Checks functions. Patterns and default values move into the body, which runs once all the parameters
// have their arguments:
//     fun ?(step = 1) (a, b) -> e
//     fun step' pair -> let step = match step' with Some s -> s | None -> 1 in match pair with a, b -> e
#pragma once

#include "typing/expression.hpp"

namespace mincc::typing {

ExprId check_function(const Goal& goal, const syntax::Function& function);
/// `function cases`.
ExprId check_function(const Goal& goal, const syntax::Match& cases);

/// What can be seen of the type of `expr` without checking it: its labels and annotations. A recursive
/// function is known by this while the functions before it in its group are checked.
TypeId approximate_type(const Scope& scope, syntax::ExprId expr);

}  // namespace mincc::typing
