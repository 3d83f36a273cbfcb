// The standard library, at a price in proportion to what a program uses. A module is parsed when it is first
// named, and each of its functions is checked when it is first used.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// Loads the prelude and Stdlib, and returns the scope in which the user's first file starts.
Scope initial_scope(Context& context);

/// Null if the library has no such module.
Module* library_module(Context& context, Name name);

/// Whether the user's files may name it.
bool is_public_module(Name name);

bool can_defer(const Scope& scope, const syntax::Item& item);
/// Entries for the values that `item` defines, to be completed by `check_if_deferred`.
Entries defer(const Scope& scope, const syntax::Item& item);
void check_if_deferred(Entry& value);

}  // namespace mincc::typing
