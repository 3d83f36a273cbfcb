// Register allocation, for every target.
#pragma once

#include "blocks/loops.hpp"
#include "machine/regalloc/liveness.hpp"

namespace mincc::machine {

/// Gives every operand a register or a slot, and adds the moves that this takes. Needs block frequencies.
void allocate_registers(Code& code, const Registers& registers, const blocks::Dominators& dominators,
                        const blocks::Loops& loops, const Liveness& liveness);

/// Follows values through the finished code, and throws std::logic_error unless each instruction reads the
/// values that it names, on every path and whatever the collector moves.
void check_allocation(const Code& code, std::string_view name = "a function");

}  // namespace mincc::machine
