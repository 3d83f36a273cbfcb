// The allocator reloads values on edges in the hope that they will be read from their registers. Liveness of
// the physical registers, which fits one word for each block, shows afterwards where the hope was vain.
#include <boost/range/adaptor/reversed.hpp>

#include "machine/regalloc/moves.hpp"

namespace mincc::machine {
namespace {

bool is_dead(const Operand& target, RegisterSet live) {
  return target.in_register() && !live.contains(target.reg);
}

RegisterSet live_before(const Instruction& instruction, RegisterSet live) {
  RegisterSet read, written = instruction.clobbers;
  const auto& operands = instruction.operands;
  for (std::size_t index = 0; index < operands.size(); ++index) {
    if (!operands[index].is_use())
      written.insert(operands[index].reg);
    else if (!instruction.is_move() || !is_dead(operands[index - 1], live))
      read.insert(operands[index].reg);
  }
  return (live - written) | read;
}

void remove_dead_pairs(Instruction& move) {
  auto& operands = move.operands;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < operands.size(); index += 2) {
    if (is_dead(operands[index], move.live_after)) continue;
    operands[kept++] = operands[index];
    operands[kept++] = operands[index + 1];
  }
  operands.resize(kept);
}

}  // namespace

void remove_dead_moves(Code& code) {
  IdVector<Label, RegisterSet> live_in(code.blocks.size());
  const std::vector<Label> order = postorder(code);
  for (bool again = true; again;) {
    again = false;
    for (const Label label : order) {
      RegisterSet live;
      for (const Label successor : code.function[label].exit.targets) live |= live_in[successor];
      for (Instruction& instruction : boost::adaptors::reverse(code[label].instructions))
        live = live_before(instruction, instruction.live_after = live);
      const auto is_visited = [&](Label predecessor) { return predecessor >= label; };
      again |= live != live_in[label] && std::ranges::any_of(code.function[label].predecessors, is_visited);
      live_in[label] = live;
    }
  }
  for (Block& block : code.blocks) {
    for (Instruction& instruction : block.instructions) {
      if (instruction.kind == Kind::Move) remove_dead_pairs(instruction);
      if (!instruction.stack_map) continue;
      RegisterSet& pointers = code.stack_maps[instruction.stack_map].registers;
      pointers = pointers & instruction.live_after;
    }
  }
}

}  // namespace mincc::machine
