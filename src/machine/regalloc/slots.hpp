// Frame slots for the values that are spilled.
#pragma once

#include "machine/regalloc/liveness.hpp"

namespace mincc::machine {

constexpr std::uint32_t no_slot = UINT32_MAX;

/// Sets `slots` and `slot_count`. Values that are never live together share a slot.
void assign_slots(Code& code, const Liveness& liveness);

}  // namespace mincc::machine
