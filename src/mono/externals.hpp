// What a call of an `external` means: a primitive if its name starts with `%`, else a call of C.
#pragma once

#include "mono/derived.hpp"

namespace mincc::mono {

/// There are as many `arguments` as the declaration of `external` shows.
ExprId call_external(Context& make, Derived& derived, const typing::External& external,
                     const Exprs& arguments, TypeId result);

/// Whether it evaluates its operands in its own way. It does so only under its own name and when given them all
/// at once: `let either = ( || )` and `( || ) a` are ordinary functions.
bool has_own_order(const typing::External& external);

}  // namespace mincc::mono
