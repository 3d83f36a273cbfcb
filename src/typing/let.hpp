// Checks `let` and `let rec`, which is where types become polymorphic.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

enum class LetPlace { Structure, Block };

/// Adds the typed `Let` to the scope's steps, and returns the values that it defines.
Entries check_let(const Scope& scope, const syntax::Let& let, LetPlace place);

}  // namespace mincc::typing
