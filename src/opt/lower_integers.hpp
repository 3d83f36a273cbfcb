#pragma once

#include "blocks/function.hpp"

namespace mincc::opt {

/// Replaces every Int by a Word. Afterwards there is no ToWord, ToInt or ArrayCopy, no division by a
/// constant, and no scale but 1, 2, 4 and 8. Memory, calls of the program's functions, Tag, Switch and
/// ArrayAlloc hold n as 2n.
void lower_integers(blocks::Program& program);

}  // namespace mincc::opt
