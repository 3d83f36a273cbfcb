// Loop nesting: one recursive function often walks a grid, with a tail call for the next column and another
// for the next row. That is one loop with no counter. This pass makes it the two loops that it stands for.
//
//     f i j = if j = n then f (i + 1) 0 else (...; f i (j + 1))     becomes     for each i: for each j: ...
#include "opt/loop_form.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

/// The edges into the header that start `phi` afresh, if some of them come round and all the others step it.
Labels edges_that_restart(const Function& function, const blocks::Loops& loops, LoopId loop,
                          const blocks::Definitions& definitions, const Instruction& phi) {
  const Labels& predecessors = function[loops[loop].header].predecessors;
  Labels restarting;
  for (std::size_t index = 0; index < predecessors.size(); ++index) {
    const Instruction* step = definitions.made_by(Opcode::Add, phi.operands[index]);
    if (!loops.contains(loop, definitions.block(phi.operands[index])))
      restarting.push_back(predecessors[index]);
    else if (!step || step->operands[0] != phi.result())
      return {};
  }
  const std::size_t stepping = predecessors.size() - restarting.size();
  return stepping != 0 && stepping < loops[loop].latches.size() ? restarting : Labels();
}

/// Whether every way round adds the same to `phi`, which is then the counter of a single loop.
bool always_steps(const Loop& loop, const blocks::Definitions& definitions, const Instruction& phi) {
  const auto is_step = [&](ValueId operand) {
    const Instruction* step = definitions.made_by(Opcode::Add, operand);
    return step && step->operands[0] == phi.result();
  };
  return std::ranges::count_if(phi.operands, is_step) == std::ssize(loop.latches);
}

}  // namespace

bool nest_loops(Function& function, Context& context) {
  const auto has_many_ways_in = [](const Block& block) { return block.predecessors.size() > 2; };
  if (!blocks::has_cycle(function) || std::ranges::none_of(function.blocks, has_many_ways_in)) return false;
  const blocks::Loops loops(function, blocks::Dominators(function));
  const blocks::Definitions definitions(function);
  std::vector<std::pair<Label, Labels>> outer_edges;
  for (const LoopId loop : loops.ids()) {
    const std::vector<Instruction>& phis = function[loops[loop].header].phis;
    if (std::ranges::any_of(
            phis, [&](const Instruction& phi) { return always_steps(loops[loop], definitions, phi); }))
      continue;
    for (const Instruction& phi : phis) {
      if (Labels edges = edges_that_restart(function, loops, loop, definitions, phi); !edges.empty()) {
        outer_edges.emplace_back(loops[loop].header, std::move(edges));
        break;
      }
    }
  }
  if (outer_edges.empty()) return false;
  for (const auto& [header, edges] : outer_edges) blocks::merge_edges(function, edges, header);
  blocks::renumber(function);
  // The inner loop starts with the test of the outer one. Once that has a copy in front, it is settled.
  for (const FunctionPass pass : {simplify_branches, rotate_loops, number_values, simplify_branches})
    pass(function, context);
  return true;
}

}  // namespace mincc::opt
