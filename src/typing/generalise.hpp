// Generalisation, by Rémy's levels. The right-hand side of a `let` is checked one level deeper than the
// `let`. Unifying a variable with an older type gives it that type's level, so the variables that are still
// deep afterwards occur nowhere outside, and can be made generic without a look at the environment.
#pragma once

#include "typing/tree.hpp"

namespace mincc::typing {

/// Makes generic the variables of `type` that are deeper than `level`, and adds them to `quantified`.
void generalise(Types& types, TypeId type, Level level, std::vector<TypeId>& quantified);

/// Whether `generalise` would find any.
bool can_generalise(Types& types, TypeId type, Level level);

/// Whether evaluating `expr` might allocate mutable state, so that it must not be fully generalised.
bool is_expansive(Program& program, ExprId expr);

/// The relaxed value restriction: brings to `level` the variables that are not in covariant positions only.
void restrict_to_covariant(Types& types, TypeId type, Level level);

}  // namespace mincc::typing
