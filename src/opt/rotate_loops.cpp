// Loop rotation: a loop that tests at the top gets a copy of that test in front, and then tests at the
// bottom. Each turn takes one branch instead of two, and the body is sure to run once the loop is entered,
// which lets loads and checks move out of it.
//
//     while (c) body     becomes     if (c) do body while (c)
#include "blocks/restore_ssa.hpp"
#include "opt/loop_form.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

constexpr std::size_t largest_header = 12;

bool tests_at_top(const Function& function, const LoopNest& nest, LoopId loop,
                  const blocks::Definitions& definitions) {
  const Label header = nest.loops[loop].header, latch = nest.latch(loop);
  if (function[header].exit.kind != ExitKind::If || !nest.exits(function, loop, header)) return false;
  if (nest.exits(function, loop, latch)) return false;
  // A `for` loop only steps its counter after its test.
  const Block& last = function[latch];
  const bool only_steps =
      last.predecessors.size() == 1 && nest.exits(function, loop, last.predecessors[0]) &&
      std::ranges::all_of(last.body, [&](const Instruction& step) { return step.opcode == Opcode::Add; });
  return !only_steps || !find_counter(function, nest.loops, loop, definitions);
}

}  // namespace

bool rotate_loops(Function& function, Context&) {
  if (!blocks::has_cycle(function)) return false;
  const LoopNest nest(function);
  const blocks::Definitions definitions(function);
  std::vector<LoopId> rotated;
  for (const LoopId loop : nest.loops.ids())
    if (size_of(function[nest.loops[loop].header]) <= largest_header &&
        tests_at_top(function, nest, loop, definitions))
      rotated.push_back(loop);
  for (const LoopId loop : rotated)
    blocks::copy_region(function, {nest.loops[loop].header}, {nest.preheader(loop)});
  if (!rotated.empty()) blocks::restore_ssa(function);
  return !rotated.empty() || nest.added_blocks;
}

}  // namespace mincc::opt
