// Loop unrolling: a small loop that makes a few turns, known in advance, gets a copy of its body for each.
//
//     for i = 0 to 2: a[i] = x     becomes     a[0] = x;  a[1] = x;  a[2] = x
//
// The copies keep their tests and the loop stays behind them, so the pass is right whatever the count.
// Folding the tests then removes both.
#include "blocks/restore_ssa.hpp"
#include "ir/fold.hpp"
#include "opt/loop_form.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

constexpr std::size_t most_turns = 8, largest_result = 100;

/// How many times the header runs, if that is known and few; otherwise 0.
std::size_t count_turns(Function& function, const Counter& counter) {
  const auto first = integer_value(function, counter.first), step = integer_value(function, counter.step);
  if (!first || !step || !function.values.is_constant(counter.again.right)) return 0;
  std::int64_t tested = counter.again.left == counter.phi ? *first : ir::wrap_int(*first + *step);
  for (std::size_t turns = 1; turns <= most_turns; ++turns, tested = ir::wrap_int(tested + *step))
    if (ir::decide(counter.again.condition, function.values.integer(tested), counter.again.right,
                   function.values) == false)
      return turns;
  return 0;
}

/// Puts a copy of the loop's body on the edge from `way_in`, and returns the new way into the loop.
Label peel(Function& function, const Loop& loop, Label way_in) {
  const Label header = blocks::copy_region(function, loop.blocks, {way_in});
  const Label latch(header.index + (std::ranges::find(loop.blocks, loop.latches[0]) - loop.blocks.begin()));
  blocks::redirect_edge(function, latch, header, loop.header, blocks::phi_arguments(function[header], latch));
  return latch;
}

}  // namespace

bool unroll_loops(Function& function, Context&) {
  if (!blocks::has_cycle(function)) return false;
  const LoopNest nest(function);
  const blocks::Definitions definitions(function);
  std::vector<std::pair<LoopId, std::size_t>> unrolled;
  for (const LoopId loop : nest.loops.ids()) {
    if (!nest.loops[loop].is_innermost) continue;
    const auto counter = find_counter(function, nest.loops, loop, definitions);
    const std::size_t turns = counter ? count_turns(function, *counter) : 0;
    if (turns != 0 && turns * nest.size(function, loop) <= largest_result) unrolled.emplace_back(loop, turns);
  }
  for (const auto& [loop, turns] : unrolled) {
    Label way_in = nest.preheader(loop);
    for (std::size_t turn = 0; turn < turns; ++turn) way_in = peel(function, nest.loops[loop], way_in);
  }
  if (!unrolled.empty()) blocks::restore_ssa(function);
  return !unrolled.empty() || nest.added_blocks;
}

}  // namespace mincc::opt
