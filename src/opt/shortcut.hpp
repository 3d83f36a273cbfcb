// The shortcut of a recursive function: a copy of its first tests and its base cases, which calls the original
// wherever it would not soon return. Inlining it saves the calls that would end at once.
#pragma once

#include <functional>

#include "opt/context.hpp"

namespace mincc::opt {

/// Whether a callee is part of the recursion, so that a case which calls it is no base case.
using InRecursion = std::function<bool(SymbolId)>;

/// None if the function has no base case that is small and quickly reached.
std::optional<Function> shortcut_of(const Function& function, const InRecursion& in_recursion,
                                    Context& context);

}  // namespace mincc::opt
