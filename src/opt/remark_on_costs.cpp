// For `--remarks`: points at the allocations and the bounds checks that the other passes could not remove.
// Changes nothing.
#include "blocks/loops.hpp"
#include "opt/memory.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {

bool remark_on_costs(Function& function, Context& context) {
  if (!context.wants_remarks()) return false;
  const blocks::Loops loops(function, blocks::Dominators(function));
  for (const Label label : function.labels()) {
    // The copy that `version_loops` keeps for an index out of bounds is not a cost.
    const blocks::LoopId loop = loops.innermost(label);
    if (loop && function[loops[loop].header].is_cold) continue;
    for (const Instruction& instruction : function[label].body) {
      if (instruction.opcode == Opcode::TupleAlloc)
        context.remark(
            instruction.location,
            "allocates " + std::to_string((1 + instruction.operands.size()) * ir::word_bytes) + " bytes");
      if (instruction.opcode == Opcode::ArrayAlloc)
        context.remark(instruction.location, "allocates an array");
      if (instruction.opcode == Opcode::Check && instruction.condition == Condition::Below)
        context.remark(instruction.location,
                       loop ? "a bounds check remains in this loop" : "a bounds check remains");
    }
  }
  return false;
}

}  // namespace mincc::opt
