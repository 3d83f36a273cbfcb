// What the steps of register allocation share. allocate.cpp says how they fit together.
#pragma once

#include "machine/regalloc/next_use.hpp"
#include "machine/regalloc/preferences.hpp"
#include "machine/regalloc/register_file.hpp"

namespace mincc::machine {

struct Allocation {
  Code& code;
  const Registers& registers;
  const blocks::Dominators& dominators;
  const blocks::Loops& loops;
  const Liveness& liveness;

  const RegisterSet allocatable = registers.all_allocatable();
  const std::array<RegisterSet, 2> of_bank{RegisterSet::of(registers.allocatable[general_bank]),
                                           RegisterSet::of(registers.allocatable[float_bank])};
  const NextUses next_uses = compute_next_uses(code, liveness, loops, allocatable);
  Preferences preferences{code, liveness, registers};
  IdVector<Label, RegisterFile> at_entry{code.blocks.size()}, at_exit{code.blocks.size()};
};

/// What the often-run blocks of a loop ask of the registers.
struct LoopDemands {
  RegisterSet destroyed;
  std::array<int, 2> most_live{};
};
IdVector<blocks::LoopId, LoopDemands> measure_loops(const Allocation& allocation);

/// Decides what is in the registers when a block starts, and where its Phis are. Needs `at_exit` of the
/// predecessors that come before it. `loop` is null unless the block is a header.
void choose_entry_registers(Allocation& allocation, Label label, const LoopDemands* loop);

/// Gives each operand its register, adds spills and reloads, and makes the stack maps.
void assign_registers(Allocation& allocation);

/// Adds the moves that turn each block's last registers into its successor's first.
void connect_edges(Allocation& allocation);

/// Replaces the spills of a value by one in a dominator, where that would run less often.
void hoist_spills(Allocation& allocation);

}  // namespace mincc::machine
