// Questions about one pattern.
#pragma once

#include <span>

#include "mono/context.hpp"

namespace mincc::mono {

/// The patterns directly inside a tuple, record, constructor, exception, array or `lazy` pattern.
std::span<const typing::PatternId> parts_of(const typing::Pattern& pattern);

/// Each once, from left to right.
std::vector<typing::VariableId> variables_of(const typing::Program& typed, typing::PatternId pattern);

/// `value`, which matches one of `patterns`, as a value of `type`. That may differ from its own where the
/// patterns show that it holds nothing, as in `Error _ as e -> e`; it is then rebuilt, for the layouts
/// differ.
ExprId retype(Context& make, VariableId value, std::vector<typing::PatternId> patterns, TypeId type);

}  // namespace mincc::mono
