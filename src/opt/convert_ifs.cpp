// If-conversion: a branch that only chooses between cheap values becomes Selects, which cannot be
// mispredicted.
//
//     If Less a, b then x else y;   x: Jump z;   y: Jump z;   z: m = Phi x: a, y: b
//     becomes     m = Select Less a, b, a, b
#include <utility>

#include "blocks/def_use.hpp"
#include "blocks/loops.hpp"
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
  const bool is_arm = block.predecessors.size() == 1 && block.phis.empty() &&
                      block.exit.kind == ExitKind::Jump && std::ranges::all_of(block.body, can_run_anyway);
  return is_arm ? Arm{target, block.exit.targets[0]} : Arm{from, target};
}

bool convert(Function& function, Label label) {
  const Exit exit = function[label].exit;
  const Arm yes = follow_arm(function, label, exit.targets[0]),
            no = follow_arm(function, label, exit.targets[1]);
  if (yes.join != no.join) return false;
  Block& join = function[yes.join];
  ir::Values chosen = blocks::phi_arguments(join, yes.last);
  const ir::Values otherwise = blocks::phi_arguments(join, no.last);

  std::size_t cost = 0;
  for (const Arm& arm : {yes, no}) cost += arm.last == label ? 0 : function[arm.last].body.size();
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    if (chosen[index] == otherwise[index]) continue;
    // Choosing a Float by a test of integers moves the outcome between the two banks of registers.
    if (function.values.type(chosen[index]) == Type::Float &&
        function.values.type(exit.operands[0]) != Type::Float)
      return false;
    ++cost;
  }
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

/// Whether what is chosen for `join` is slow to reach the same test on the next turn: as the address of a load,
/// as in a binary search, or as a Float. A guessed branch lets that turn start early, and a Select would not.
bool delays_next_turn(const Function& function, const Exit& exit, Label join,
                      const blocks::Definitions& definitions) {
  constexpr std::size_t most_steps = 48;
  std::vector<std::pair<ValueId, bool>> sources;  // and whether their way to the test is slow
  for (const ValueId tested : exit.operands)
    sources.emplace_back(tested, function.values.type(tested) == Type::Float);
  for (std::size_t next = 0; next < sources.size() && next < most_steps; ++next) {
    const auto [value, is_slow] = sources[next];
    const Instruction* definition = definitions.instruction(value);
    if (!definition || definition->operands.size() > most_steps) continue;
    if (is_slow && definition->opcode == Opcode::Phi && definitions.block(value) == join) return true;
    for (const ValueId operand : definition->operands) {
      const std::pair source{operand, is_slow || definition->opcode == Opcode::Ld};
      if (std::ranges::count(sources, source) == 0) sources.push_back(source);
    }
  }
  return false;
}

/// The blocks that end in an If which is worth trying, inner ones first: what they become may be an arm of an
/// outer one.
std::vector<Label> candidates(const Function& function) {
  std::vector<Label> labels;
  for (std::size_t index = function.blocks.size(); index-- > 0;)
    if (function[Label(index)].exit.kind == ExitKind::If) labels.emplace_back(index);
  if (!blocks::has_cycle(function)) return labels;
  const blocks::Definitions definitions(function);
  std::erase_if(labels, [&](Label label) {
    const Exit& exit = function[label].exit;
    const Label join = follow_arm(function, label, exit.targets[0]).join;
    return join == follow_arm(function, label, exit.targets[1]).join &&
           delays_next_turn(function, exit, join, definitions);
  });
  return labels;
}

}  // namespace

bool convert_ifs(Function& function, Context&) {
  bool changed = false;
  for (const Label label : candidates(function)) changed |= convert(function, label);
  if (changed) blocks::renumber(function);
  return changed;
}

}  // namespace mincc::opt
