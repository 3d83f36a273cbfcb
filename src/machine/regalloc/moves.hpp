// The two passes that finish the allocator's moves.
#pragma once

#include "machine/code.hpp"

namespace mincc::machine {

/// Drops each move into a register that nothing reads, and such registers from stack maps. Sets `live_after`.
void remove_dead_moves(Code& code);

/// Turns each parallel Move into single ones. Needs slots and `live_after`.
void sequence_moves(Code& code, const Registers& registers);

}  // namespace mincc::machine
