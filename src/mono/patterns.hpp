// Questions about one pattern.
#pragma once

#include "mono/context.hpp"
#include "typing/pattern_parts.hpp"

namespace mincc::mono {

/// Each once, from left to right.
std::vector<typing::VariableId> variables_of(const typing::Program& typed, typing::PatternId pattern);

/// `value`, which matches one of `patterns`, as a value of `type`. That may differ from its own where the
/// patterns show that it holds nothing, as in `Error _ as e -> e`; it is then rebuilt in the new layout.
ExprId retype(Context& make, VariableId value, std::vector<typing::PatternId> patterns, TypeId type);

}  // namespace mincc::mono
