// The verifier: checks everything that function.hpp and ir/instruction.hpp promise, as far as it can be seen
// without running the program.
#pragma once

#include "blocks/function.hpp"

namespace mincc::blocks {

/// Throws a CompileError at the first fault, which is the user's if they wrote the blocks, and otherwise
/// that of the last pass.
void verify(const Program& program);

bool is_valid_array_shape(const ir::Shape& shape);

}  // namespace mincc::blocks
