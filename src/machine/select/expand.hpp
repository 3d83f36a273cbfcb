// Expansion: spells out, as plain loads and stores, what all targets do alike.
#pragma once

#include "machine/code.hpp"

namespace mincc::machine {

/// The static buffer for arguments and results beyond the registers.
struct OverflowBuffer {
  ir::SymbolId symbol;
  std::int32_t bytes = 0;  ///< grows to what the program needs
};

/// Turns each allocation of a known size into stores relative to `heap_pointer`. What remains is one
/// TupleAlloc without operands or result for each group of objects, whose `access.offset` is their size.
void expand_allocations(blocks::Function& function, ValueId heap_pointer);

/// Leaves calls, parameters and returns with only the values that travel in registers. A closure is appended
/// to the arguments of its call, and a pointer that goes to C is moved to the first element.
void expand_calls(blocks::Function& function, const Registers& registers, OverflowBuffer& buffer);

}  // namespace mincc::machine
