// Branch simplification: tidies the graph after the other passes. It turns exits that can go only one way
// into jumps, drops unreachable blocks and Phis that choose nothing, lets edges skip empty blocks, and joins
// a block to its only predecessor.
//
//     a: If Less 1, 2 then b else c;   b: Jump d;   c: Jump d;   d: x = Phi b: 5, c: 6; Ret x
//     becomes     a: Ret 5
#include <utility>

#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

/// A round can expose work for the next. Real programs settle in two or three.
constexpr int most_rounds = 8;

bool is_dead_end(const Block& block) {
  return block.exit.kind == ExitKind::Unreachable && block.body.empty();
}

/// The one target that a block's exit can lead to, or none.
Label only_way(const Function& function, const Block& block, const Context& context) {
  const Exit& exit = block.exit;
  if (exit.kind == ExitKind::Invoke)
    return context.behaviour(function, block.body.back()).raises ? Label() : exit.targets[0];
  if (exit.kind != ExitKind::If && exit.kind != ExitKind::Switch) return {};
  if (const Label target = settled_target(function, exit)) return target;
  if (exit.targets.size() == 1) return exit.targets[0];
  if (exit.targets.size() == 2)
    for (const int way : {0, 1})
      if (is_dead_end(function[exit.targets[way]])) return exit.targets[1 - way];
  return {};
}

/// A Switch that sets one case apart from all the others is an If.
bool switch_to_if(Function& function, Exit& exit) {
  if (exit.kind != ExitKind::Switch || exit.targets.size() != 2) return false;
  for (const std::uint32_t way : {exit.cases[0], 1 - exit.cases[0]}) {
    if (std::ranges::count(exit.cases, way) != 1) continue;
    const std::int64_t lone_case = std::ranges::find(exit.cases, way) - exit.cases.begin();
    exit.operands.push_back(tag_value(function, function.values.type(exit.operands[0]), lone_case));
    exit.kind = ExitKind::If;
    exit.condition = way == 0 ? Condition::Equal : Condition::NotEqual;
    exit.cases.clear();
    return true;
  }
  return false;
}

bool fold_exits(Function& function, const Context& context) {
  bool changed = false;
  for (const Label label : function.labels()) {
    if (const Label target = only_way(function, function[label], context)) {
      blocks::keep_only_edge(function, label, target);
      changed = true;
    }
    changed |= switch_to_if(function, function[label].exit);
  }
  if (changed) blocks::renumber(function);
  return changed;
}

bool remove_trivial_phis(Function& function) {
  blocks::Substitution substitution;
  for (bool changed = true; std::exchange(changed, false);) {
    for (Block& block : function.blocks) {
      changed |= 0 != std::erase_if(block.phis, [&](const Instruction& phi) {
                   const ValueId only = only_operand(phi, substitution);
                   if (only) substitution.replace(phi.result(), only);
                   return bool(only);
                 });
    }
  }
  substitution.apply(function);
  return !substitution.empty();
}

/// What the Phis after the empty block `empty` take when control comes through its predecessor `index`.
ir::Values arguments_through(const Function& function, Label empty, std::size_t index) {
  ir::Values arguments = blocks::phi_arguments(function[function[empty].exit.targets[0]], empty);
  for (ValueId& argument : arguments) {
    const auto phi = std::ranges::find(function[empty].phis, argument, &Instruction::result);
    if (phi != function[empty].phis.end()) argument = phi->operands[index];
  }
  return arguments;
}

/// Whether edges should skip a block. It must not dominate its target, whose Phis are then the only users of
/// its own. That also keeps the way into a loop in one block, and so is the way back.
bool can_skip(const Function& function, Label label) {
  constexpr std::size_t most_phis = 32, widest_join = 256;  // each edge moved costs their product
  const Block& block = function[label];
  if (!block.body.empty() || block.caught || block.exit.kind != ExitKind::Jump ||
      block.phis.size() > most_phis)
    return false;
  const Label target = block.exit.targets[0];
  if (function[target].predecessors.size() > widest_join) return false;
  if (target <= label) return target != label && block.predecessors.size() == 1;
  return std::ranges::any_of(function[target].predecessors, [&](Label other) {
    return other != label && other < target && (other == entry || !function[other].predecessors.empty());
  });
}

bool skip_empty_block(Function& function, Label empty) {
  const Label target = function[empty].exit.targets[0];
  bool changed = false;
  for (std::size_t index = function[empty].predecessors.size(); index-- > 0;) {
    const Label source = function[empty].predecessors[index];
    Exit& exit = function[source].exit;
    if (exit.kind == ExitKind::Invoke) continue;
    const ir::Values arguments = arguments_through(function, empty, index);
    if (std::ranges::count(exit.targets, target) == 0)
      blocks::redirect_edge(function, source, empty, target, arguments);
    else if (exit.targets.size() == 2 && arguments == blocks::phi_arguments(function[target], source))
      blocks::keep_only_edge(function, source, target);
    else
      continue;
    changed = true;
  }
  if (changed && function[empty].predecessors.empty()) {
    blocks::remove_predecessor(function[target], empty);
    function[empty] = {};
  }
  return changed;
}

/// From the last block to the first, so that a chain of empty blocks is skipped in one step for each.
bool skip_empty_blocks(Function& function) {
  bool changed = false;
  for (std::size_t index = function.blocks.size(); index-- > 1;)
    if (can_skip(function, Label(index))) changed |= skip_empty_block(function, Label(index));
  return changed;
}

bool join_blocks(Function& function) {
  bool changed = false;
  for (const Label label : function.labels()) {
    while (function[label].exit.kind == ExitKind::Jump) {
      const Label next = function[label].exit.targets[0];
      if (next == label || function[next].predecessors.size() != 1 || !function[next].phis.empty()) break;
      blocks::absorb_successor(function, label);
      changed = true;
    }
  }
  return changed;
}

}  // namespace

bool simplify_branches(Function& function, Context& context) {
  bool changed = false;
  for (int round = 0; round < most_rounds && function.blocks.size() > 1; ++round) {
    const bool folded = fold_exits(function, context);
    const bool substituted = remove_trivial_phis(function);
    const bool skipped = skip_empty_blocks(function);
    const bool joined = join_blocks(function);
    if (skipped || joined) blocks::renumber(function);
    if (!folded && !substituted && !skipped && !joined) break;
    changed = true;
  }
  return changed;
}

}  // namespace mincc::opt
