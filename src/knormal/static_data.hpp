// Objects that the compiler can make itself, so that the program need not.
#pragma once

#include "knormal/tree.hpp"

namespace mincc::knormal {

/// If `instruction` is the TupleAlloc of an immutable object from constants, adds that object to the
/// program's symbols and returns its address. Otherwise returns none.
ir::ValueId make_constant_object(Program& program, const ir::Instruction& instruction);

/// Adds `contents` to the symbols, under the name of `variable`, and returns its address.
ir::ValueId add_static(Program& program, ir::ValueId variable, decltype(ir::Symbol::contents) contents);

/// The object that a TupleAlloc makes, with zeros for the fields that are not constants.
ir::StaticTuple static_tuple(const ir::Instruction& allocation, const ir::ValueTable& values);

}  // namespace mincc::knormal
