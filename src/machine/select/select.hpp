// Instruction selection: the part that all targets share.
#pragma once

#include "machine/convention.hpp"
#include "machine/select/expand.hpp"
#include "machine/target.hpp"

namespace mincc::machine {

/// What selection needs to know about the whole program.
struct SelectionContext {
  const Target& target;
  const Registers& registers;  ///< the target's, cut down by --regs
  const Summaries& summaries;
  SymbolTable& symbols;
  OverflowBuffer& buffer;
  bool is_large_program;
};

/// Needs the critical edges split. Rewrites the bodies of `function`, and keeps its graph.
Code select_instructions(blocks::Function& function, const SelectionContext& context);

}  // namespace mincc::machine
