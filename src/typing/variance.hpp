// Finds where the parameters of a type occur, for the relaxed value restriction and for coercions.
#pragma once

#include "typing/types.hpp"

namespace mincc::typing {

/// Adds to the `variances` of `group`, whose types may mention one another, what their definitions imply.
void infer_variances(Types& types, std::span<const DeclarationId> group);

/// Whether a parameter of variance `actual` may be declared to have `stated`.
inline bool allows(Variance stated, Variance actual) {
  return (stated.positive || !actual.positive) && (stated.negative || !actual.negative);
}

}  // namespace mincc::typing
