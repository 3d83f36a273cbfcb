// Calls of the C functions that `external` declares. docs/c-interface.md says what may pass.
#pragma once

#include "mono/context.hpp"

namespace mincc::mono {

ExprId call_c_function(Context& make, const typing::External& external, const Exprs& arguments,
                       TypeId result);

}  // namespace mincc::mono
