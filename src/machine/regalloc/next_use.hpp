// Next uses: how soon each live value will be read. The one that is read last is the one to spill.
//
// An instruction counts 1. Three things count as a long way, so that what lies beyond them is spilled first:
// a call that destroys every register, an unlikely edge, and above all an edge that leaves a loop.
#pragma once

#include "blocks/loops.hpp"
#include "machine/regalloc/liveness.hpp"

namespace mincc::machine {

constexpr Distance past_call = 1 << 12, past_unlikely_edge = 1 << 18, past_loop = 1 << 22;

/// Adds without reaching `never`.
constexpr Distance farther(Distance start, Distance more) {
  return static_cast<Distance>(std::min<std::uint64_t>(std::uint64_t{start} + more, never - 1));
}

inline bool destroys_all(const Instruction& instruction, RegisterSet allocatable) {
  return (allocatable - instruction.clobbers).empty();
}

inline Distance length(const Instruction& instruction, RegisterSet allocatable) {
  return destroys_all(instruction, allocatable) ? past_call : 1;
}

/// For each block, the distance to the next use of each value in `Liveness::in`.
using NextUses = IdVector<Label, std::vector<Distance>>;

/// Also sets `next_use` in every operand and Phi.
NextUses compute_next_uses(Code& code, const Liveness& liveness, const blocks::Loops& loops,
                           RegisterSet allocatable);

}  // namespace mincc::machine
