// The type of `x` in `pattern as x`. It is the most general type of a value that the pattern matches, which
// lets `function Ok n -> Ok (string_of_int n) | Error _ as e -> e` return `e` at a new type.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// A polymorphic type, or none if that would be no more general than the pattern's own type.
TypeId alias_type(const Scope& scope, PatternId pattern);

}  // namespace mincc::typing
