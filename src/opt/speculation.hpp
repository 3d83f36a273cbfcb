// What the passes that replace branches by Selects have in common.
#pragma once

#include "opt/context.hpp"

namespace mincc::opt {

/// Whether an instruction is safe and cheap to run even when its arm of a branch is not taken.
inline bool can_run_anyway(const Instruction& instruction) {
  const ir::Effects effects = ir::effects(instruction);
  return !effects.guarded && !effects.raises && !effects.collects && instruction.opcode != Opcode::FDiv &&
         instruction.opcode != Opcode::FSqrt;
}

}  // namespace mincc::opt
