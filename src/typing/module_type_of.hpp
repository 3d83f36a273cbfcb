// The signature of an existing module, for `module type of M` and `with module N = M`.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// Whether the signature's abstract types, variants and records are those of the module, or any like them.
enum class TypeIdentity { Kept, Forgotten };

Module* module_type_of(const Scope& scope, const Module& module, TypeIdentity identity);

}  // namespace mincc::typing
