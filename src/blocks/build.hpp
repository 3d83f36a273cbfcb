// Virtual assembly to blocks.
#pragma once

#include "blocks/function.hpp"
#include "knormal/tree.hpp"

namespace mincc::blocks {

Program build(knormal::Program tree);

}  // namespace mincc::blocks
