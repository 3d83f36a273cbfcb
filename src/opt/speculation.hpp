// What the passes that replace branches by Selects have in common.
#pragma once

#include "opt/context.hpp"

namespace mincc::opt {

/// Whether an instruction is safe and cheap to run even when its arm of a branch is not taken.
inline bool can_run_anyway(const Function& function, const Instruction& instruction) {
  const ir::Effects effects = ir::effects(instruction);
  return !effects.guarded && !effects.raises && !effects.collects &&
         function.values.type(instruction.result()) != Type::Float;
}

}  // namespace mincc::opt
