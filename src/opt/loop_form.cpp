#include "opt/loop_form.hpp"

namespace mincc::opt {

IdVector<LoopId, AliasSet> loop_writes(const Function& function, const blocks::Loops& loops,
                                       const Context& context) {
  IdVector<LoopId, AliasSet> writes(loops.size());
  for (const Label label : function.labels())
    if (const LoopId loop = loops.innermost(label))
      for (const Instruction& instruction : function[label].body)
        if (ir::effects(instruction).writes) writes[loop] |= context.behaviour(function, instruction).writes;
  for (const LoopId loop : loops.ids())
    if (loops[loop].parent) writes[loops[loop].parent] |= writes[loop];
  return writes;
}

LoopNest::LoopNest(Function& function) : dominators(function), loops(function, dominators) {
  for (const LoopId id : loops.ids()) {
    const Loop& loop = loops[id];
    Labels ways_in;
    for (const Label predecessor : function[loop.header].predecessors)
      if (!dominators.dominates(loop.header, predecessor)) ways_in.push_back(predecessor);
    if (ways_in.size() > 1 || function[ways_in.front()].exit.kind != ExitKind::Jump)
      added_blocks |= bool(blocks::merge_edges(function, ways_in, loop.header));
    if (loop.latches.size() > 1)
      added_blocks |= bool(blocks::merge_edges(function, loop.latches, loop.header));
  }
  if (!added_blocks) return;
  blocks::renumber(function);
  dominators = blocks::Dominators(function);
  loops = blocks::Loops(function, dominators);
}

bool LoopNest::exits(const Function& function, LoopId loop, Label label) const {
  return std::ranges::any_of(function[label].exit.targets,
                             [&](Label target) { return !loops.contains(loop, target); });
}

std::size_t LoopNest::size(const Function& function, LoopId loop) const {
  std::size_t total = 0;
  for (const Label label : loops[loop].blocks) total += size_of(function[label]);
  return total;
}

std::optional<Test> test_to_go_round(const Function& function, Label latch, Label header) {
  return function[latch].exit.kind == ExitKind::Jump ? test_on_entry(function, latch)
                                                     : test_on_edge(function, latch, header);
}

std::optional<Counter> find_counter(const Function& function, const blocks::Loops& loops, LoopId loop,
                                    const blocks::Definitions& definitions) {
  const Label header = loops[loop].header, latch = loops[loop].latches.front();
  if (function[header].predecessors.size() != 2) return {};
  auto again = test_to_go_round(function, latch, header);
  if (!again) return {};
  const auto is_invariant = [&](ValueId value) { return !loops.contains(loop, definitions.block(value)); };
  if (!is_invariant(again->right)) again = swapped(*again);
  if (!is_invariant(again->right) || function.values.type(again->left) != Type::Int) return {};

  const std::size_t back = blocks::predecessor_index(function[header], latch);
  for (const Instruction& phi : function[header].phis) {
    const Instruction* next = definitions.made_by(Opcode::Add, phi.operands[back]);
    if (!next || (again->left != phi.result() && again->left != next->result())) continue;
    for (const int side : {0, 1})
      if (next->operands[side] == phi.result() && is_invariant(next->operands[1 - side]))
        return Counter{phi.result(), phi.operands[1 - back], next->operands[1 - side], *again};
  }
  return {};
}

}  // namespace mincc::opt
