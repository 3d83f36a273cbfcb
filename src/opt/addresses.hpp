// For processors whose loads and stores take only a base and an offset. Both passes need lowered integers,
// and make Words that point into objects, which never live across an instruction that may collect. No other
// pass knows to keep that true, so these two run last.
#pragma once

#include "blocks/loops.hpp"

namespace mincc::opt {

/// Gives a loop that steps through an array a pointer that steps with it.
void step_pointers(blocks::Function& function);

/// Leaves no index in any load or store. `shifts_are_free` if an addition can shift one of its operands.
void expand_addresses(blocks::Function& function, bool shifts_are_free);

/// The one block from which `loop` is entered, or none.
blocks::Label way_in(const blocks::Function& function, const blocks::Loop& loop);

}  // namespace mincc::opt
