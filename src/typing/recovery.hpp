// Goes on after an error in one definition, so that one run reports the errors in the others too.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// Returns what `check` does. If that fails, reports the error and returns stand-ins for what `item` defines,
/// whose uses cause no more errors. Throws `Abandoned` if it cannot go on.
Entries check_or_recover(const Scope& scope, const syntax::Item& item, const std::function<Entries()>& check);

}  // namespace mincc::typing
