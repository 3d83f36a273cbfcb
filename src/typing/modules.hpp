// Checks module expressions. Modules leave no trace in the typed program: a structure's code goes to the
// steps of the place where it is built, and a functor's body is checked anew at each application, which
// gives that application its own variables, types and exceptions.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

Module* check_module(const Scope& scope, syntax::ModuleId module);

/// A module that is the functor `functor`.
Module* new_functor(const Scope& scope, Functor functor);

/// The argument that a functor may assume, known only by its type. Null for `()`.
Module* formal_argument(const Scope& site, const Functor& functor);

/// Checks the definition of a new functor, by applying it to its formal argument.
void try_out(const Scope& scope, const Module& functor);

struct FunctorArgument {
  const Module* module;  ///< null for `()`
  Location location;
  bool has_name = false;  ///< so that applying the functor to it again gives the same types
  bool is_formal = false;
};

Module* apply_functor(const Scope& site, const Module& functor, const FunctorArgument& argument);

}  // namespace mincc::typing
