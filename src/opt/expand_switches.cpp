// Switch expansion: a Switch with only a few runs of cases becomes a search by Ifs, which is quicker than a
// jump through a table.
//
//     Switch t [a, a, b, c]     becomes     If Less t, 2 then a else next;   next: If Less t, 3 then b else c
#include <span>

#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

constexpr std::size_t most_runs = 4;

/// Neighbouring cases with one target.
struct Run {
  std::int64_t first_case;
  Label target;
  ir::Values phi_arguments;
};

/// Returns a new block that leads each selector within `runs` to its target.
Label search(Function& function, const Exit& original, std::span<const Run> runs) {
  const Label label = blocks::add_block(function);
  if (runs.size() == 1) {
    function[label].exit = Exit::jump(runs[0].target);
    blocks::add_predecessor(function[runs[0].target], label, runs[0].phi_arguments);
    return label;
  }
  const std::size_t half = runs.size() / 2;
  const ValueId selector = original.operands[0];
  const ValueId middle = tag_value(function, function.values.type(selector), runs[half].first_case);
  const Label lower = search(function, original, runs.first(half));
  const Label upper = search(function, original, runs.subspan(half));
  blocks::set_exit(function, label, Exit::branch(Condition::Less, selector, middle, lower, upper));
  function[label].exit.location = original.location;
  return label;
}

bool expand(Function& function, Label label) {
  const Exit exit = function[label].exit;
  std::vector<Run> runs;
  for (std::int64_t index = 0; index < std::ssize(exit.cases); ++index) {
    const Label target = exit.targets[exit.cases[index]];
    if (!runs.empty() && runs.back().target == target) continue;
    if (runs.size() == most_runs) return false;
    runs.push_back({index, target, blocks::phi_arguments(function[target], label)});
  }
  for (const Label target : exit.targets) blocks::remove_predecessor(function[target], label);
  blocks::set_exit(function, label, Exit::jump(search(function, exit, runs)));
  return true;
}

}  // namespace

bool expand_switches(Function& function, Context&) {
  bool changed = false;
  for (const Label label : function.labels())
    if (function[label].exit.kind == ExitKind::Switch) changed |= expand(function, label);
  if (changed) blocks::renumber(function);
  return changed;
}

}  // namespace mincc::opt
