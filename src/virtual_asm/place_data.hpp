// Closure form to virtual assembly.
#pragma once

#include "knormal/tree.hpp"

namespace mincc::virtual_asm {

/// Gives constant objects and global variables their places in static memory.
void place_data(knormal::Program& program);

}  // namespace mincc::virtual_asm
