// Matches a module against a signature. First each abstract type of the signature is defined as the module's
// type of that name, so that the two can be compared; then the definitions are hidden from inference again.
// They stay in the typed program, where later stages see through them.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// Turns `signature`, a new instance, into `actual` as seen through it. Returns the types that it hides.
/// A mismatch is blamed on `location`.
std::vector<DeclarationId> ascribe(const Scope& scope, const Module& actual, Module& signature,
                                   Location location);

}  // namespace mincc::typing
