// Replaces one call by a copy of the function that it calls.
#pragma once

#include "opt/context.hpp"

namespace mincc::opt {

/// The call is instruction `position` of block `label`. What came before it stays where it was; everything
/// else goes to new blocks, so the caller must be renumbered afterwards. `callee` is not `caller` itself.
void inline_call(Function& caller, Label label, std::size_t position, const Function& callee,
                 const Context& context);

}  // namespace mincc::opt
