// Types as the source writes them, to types.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// Named variables come from, and go to, `scope.type_variables`.
TypeId translate(const Scope& scope, syntax::TypeId type);

/// The type of a `val` or `external`, in which every variable is generic.
TypeId translate_scheme(const Scope& scope, syntax::TypeId type);

}  // namespace mincc::typing
