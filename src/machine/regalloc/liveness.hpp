// Liveness: the values that some path from a point will still read.
#pragma once

#include "machine/code.hpp"

namespace mincc::machine {

/// Each list is sorted. A Phi's result is not live into its block; its operand is live out of the
/// predecessor. A few constants that are worth a register are listed too, as if defined before the function.
struct Liveness {
  IdVector<Label, std::vector<ValueId>> in, out;

  bool is_live_in(Label label, ValueId value) const { return std::ranges::binary_search(in[label], value); }
};

Liveness compute_liveness(const Code& code);

/// Whether `operand` would be better off if its constant were already in a register.
inline bool wants_register(const Instruction& instruction, const Operand& operand) {
  const bool is_exception = instruction.kind == Kind::Check && &operand == &instruction.operands.back();
  return operand.fixed == no_register && !is_exception;
}

}  // namespace mincc::machine
