// Looks into a typed pattern.
#pragma once

#include "typing/tree.hpp"

namespace mincc::typing {

/// The patterns for the parts of the value: components, arguments, fields or elements.
std::span<const PatternId> parts_of(const Pattern& pattern);

}  // namespace mincc::typing
