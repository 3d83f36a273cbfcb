// Reads one function of the text form.
#pragma once

#include "blocks/function.hpp"
#include "blocks/text/read_items.hpp"

namespace mincc::blocks {

/// Reads from the name after `function` to the last block. Types and dominance are left to the verifier.
Function read_function(Scanner& scanner, const SymbolScope& symbols);

}  // namespace mincc::blocks
