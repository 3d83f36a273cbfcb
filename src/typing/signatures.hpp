// Checks module types. A signature is read into a module whose types are new and whose values have no code;
// `with` then defines some of those types, and ascription supplies the rest.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

Module* instantiate_signature(const Scope& scope, syntax::ModuleTypeId type);

/// The same, for the items of a `sig` or of a .mli file.
Module* instantiate_signature(const Scope& scope, const std::vector<syntax::ItemId>& items);

}  // namespace mincc::typing
