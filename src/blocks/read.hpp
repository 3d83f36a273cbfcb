// Reads the text form of blocks, which docs/ir.md describes.
#pragma once

#include "blocks/function.hpp"

namespace mincc::blocks {

/// The verified program in `file`. Throws a CompileError at the first fault.
Program read(const SourceFile& file);

/// The same for functions that need not make a program: `main` may be left out.
Program read_fragment(const SourceFile& file);

}  // namespace mincc::blocks
