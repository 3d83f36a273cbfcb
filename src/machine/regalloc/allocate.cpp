// The allocator works on SSA form and never builds an interference graph. Two analyses look ahead: next uses
// say what to spill, and preferences say which register saves a move. One walk over the blocks then colours
// and spills together, splitting a live range wherever that helps. The other steps tidy up after it.
#include "machine/regalloc/allocate.hpp"

#include "machine/regalloc/allocation.hpp"
#include "machine/regalloc/moves.hpp"
#include "machine/regalloc/slots.hpp"

namespace mincc::machine {

void allocate_registers(Code& code, const Registers& registers, const blocks::Dominators& dominators,
                        const blocks::Loops& loops, const Liveness& liveness) {
  Allocation allocation{code, registers, dominators, loops, liveness};
  assign_registers(allocation);
  connect_edges(allocation);
  hoist_spills(allocation);
  remove_dead_moves(code);
  assign_slots(code, liveness);
  sequence_moves(code, registers);
}

}  // namespace mincc::machine
