#include "blocks/frequency.hpp"

#include <algorithm>

namespace mincc::blocks {
namespace {

constexpr float turns_of_a_loop = 8, fewest_turns = 1.5F;
constexpr float cold_weight = 1e-3F;
/// Keeps frequencies within the range of a float, however deeply loops and branches nest.
constexpr float least_frequency = 1e-9F, greatest_frequency = 1e12F;

bool leaves_loop(const Loops& loops, Label from, Label to) {
  return loops.innermost(from) && !loops.contains(loops.innermost(from), to);
}

/// A loop that starts with a Switch, as tail calls in an interpreter make, ends when a case leaves it.
float turns(const Function& function, const Loops& loops, Label header) {
  const Exit& exit = function[header].exit;
  if (exit.kind != ExitKind::Switch) return turns_of_a_loop;
  float ways_out = 0;
  for (const Label target : exit.targets) ways_out += leaves_loop(loops, header, target) ? 1 : 0;
  if (ways_out == 0) return turns_of_a_loop;
  return std::clamp(static_cast<float>(exit.targets.size()) / ways_out, fewest_turns, turns_of_a_loop);
}

}  // namespace

IdSet<Label> cold_blocks(const Function& function) {
  IdSet<Label> cold(function.blocks.size());
  const auto is_cold = [&](Label label) { return cold.contains(label); };
  for (std::size_t index = function.blocks.size(); index-- > 1;) {
    const Exit& exit = function[Label(index)].exit;
    const bool returns = exit.kind == ExitKind::Ret || exit.kind == ExitKind::TailCall;
    if (function[Label(index)].is_cold || (!returns && std::ranges::all_of(exit.targets, is_cold)))
      cold.insert(Label(index));
  }
  for (const Label label : function.labels()) {
    const Block& block = function[label];
    if (block.caught || (label != entry && std::ranges::all_of(block.predecessors, is_cold)))
      cold.insert(label);
  }
  return cold;
}

IdVector<Label, float> estimate_frequencies(const Function& function, const Loops& loops) {
  const IdSet<Label> cold = cold_blocks(function);
  const auto weight = [&](Label from, Label to) {
    if (cold.contains(to)) return cold_weight;
    const bool is_loop_test = function[from].exit.kind != ExitKind::Switch && leaves_loop(loops, from, to);
    return is_loop_test ? 1 / (turns_of_a_loop - 1) : 1;
  };
  IdVector<Label, float> frequencies(function.blocks.size(), 0);
  frequencies[entry] = 1;
  for (const Label label : function.labels()) {
    float& frequency = frequencies[label];
    if (loops.is_header(label)) frequency *= turns(function, loops, label);
    // However many exits a loop has, what follows it runs no more often than it was entered.
    if (const Label previous = label == entry ? Label() : function[label].predecessors.front();
        previous < label && leaves_loop(loops, previous, label) && !loops.is_header(label)) {
      const LoopId around = loops.innermost(label);
      frequency = std::min(frequency, around ? frequencies[loops[around].header] : 1);
    }
    frequency = std::clamp(frequency, least_frequency, greatest_frequency);

    const Labels& targets = function[label].exit.targets;
    float total = 0;
    for (const Label target : targets) total += weight(label, target);
    for (const Label target : targets)
      if (target > label) frequencies[target] += frequency * weight(label, target) / total;
  }
  return frequencies;
}

}  // namespace mincc::blocks
