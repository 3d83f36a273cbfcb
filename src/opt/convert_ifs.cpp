// If-conversion: a branch that only chooses between cheap values becomes Selects, which cannot be
// mispredicted.
//
//     If Less a, b then x else y;   x: Jump z;   y: Jump z;   z: m = Phi x: a, y: b
//     becomes     m = Select Less a, b, a, b
#include <utility>

#include "opt/passes.hpp"
#include "opt/speculation.hpp"

namespace mincc::opt {
namespace {

/// Both arms now always run, so together with the Selects they must be short.
constexpr std::size_t greatest_cost = 4;

/// One way from a branch to a join: an edge, or a block of cheap instructions.
struct Arm {
  Label last, join;
};

Arm follow_arm(const Function& function, Label from, Label target) {
  const Block& block = function[target];
  const bool is_arm =
      block.predecessors.size() == 1 && block.phis.empty() && block.exit.kind == ExitKind::Jump &&
      std::ranges::all_of(block.body,
                          [&](const Instruction& each) { return can_run_anyway(function, each); });
  return is_arm ? Arm{target, block.exit.targets[0]} : Arm{from, target};
}

bool convert(Function& function, Label label) {
  const Exit exit = function[label].exit;
  const Arm yes = follow_arm(function, label, exit.targets[0]),
            no = follow_arm(function, label, exit.targets[1]);
  if (yes.join != no.join || function.values.type(exit.operands[0]) == Type::Float) return false;
  Block& join = function[yes.join];
  ir::Values chosen = blocks::phi_arguments(join, yes.last);
  const ir::Values otherwise = blocks::phi_arguments(join, no.last);

  std::size_t cost = 0;
  for (const Arm& arm : {yes, no}) cost += arm.last == label ? 0 : function[arm.last].body.size();
  for (std::size_t index = 0; index < chosen.size(); ++index)
    if (chosen[index] != otherwise[index])
      cost += function.values.type(chosen[index]) == Type::Float ? greatest_cost + 1 : 1;
  if (cost > greatest_cost) return false;

  std::vector<Instruction>& body = function[label].body;
  for (const Arm& arm : {yes, no}) {
    blocks::remove_predecessor(join, arm.last);
    if (arm.last == label) continue;
    std::ranges::move(function[arm.last].body, std::back_inserter(body));
    function[arm.last] = {};
  }
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    if (chosen[index] == otherwise[index]) continue;
    chosen[index] =
        blocks::append(function, label, Opcode::Select, function.values.type(chosen[index]),
                       {exit.operands[0], exit.operands[1], chosen[index], otherwise[index]}, exit.location);
    body.back().condition = exit.condition;
  }
  function[label].exit = Exit::jump(yes.join);
  blocks::add_predecessor(join, label, chosen);
  return true;
}

}  // namespace

bool convert_ifs(Function& function, Context&) {
  bool changed = false;
  // Inner branches first, since what they become may be an arm of an outer one.
  for (std::size_t index = function.blocks.size(); index-- > 0;)
    if (function[Label(index)].exit.kind == ExitKind::If) changed |= convert(function, Label(index));
  if (changed) blocks::renumber(function);
  return changed;
}

}  // namespace mincc::opt
