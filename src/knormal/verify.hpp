// The checker behind `--verify`, for K-normal form, closure form and virtual assembly.
#pragma once

#include "knormal/tree.hpp"

namespace mincc::knormal {

/// Checks scopes, types, jumps and calls to known functions. Throws std::logic_error at the first fault.
void verify(const Program& program);

}  // namespace mincc::knormal
