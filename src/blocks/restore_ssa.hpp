// Restores SSA form. A pass that copies blocks, or turns memory into variables, may assign a variable in
// several places and leave the Phis to this.
#pragma once

#include "blocks/function.hpp"

namespace mincc::blocks {

/// Renumbers, gives each assignment a variable of its own, and removes every Mov and erased instruction. A
/// variable that is read before it is assigned reads as zero.
void restore_ssa(Function& function);

inline ir::Instruction assignment(ir::ValueId variable, ir::ValueId value) {
  return {ir::Opcode::Mov, {variable}, {value}};
}

}  // namespace mincc::blocks
