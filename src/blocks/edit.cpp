#include "blocks/edit.hpp"

#include <algorithm>
#include <utility>

#include "support/diagnostic.hpp"

namespace mincc::blocks {
namespace {

void replace_label(Labels& labels, Label old_label, Label new_label) {
  *std::ranges::find(labels, old_label) = new_label;
}

/// Relabels the predecessors of `block`, and drops those that have no new label.
void relabel_predecessors(Block& block, const IdVector<Label, Label>& new_labels) {
  std::size_t kept = 0;
  for (std::size_t index = 0; index < block.predecessors.size(); ++index) {
    const Label predecessor = new_labels[block.predecessors[index]];
    if (!predecessor) continue;
    if (kept != index)
      for (ir::Instruction& phi : block.phis) phi.operands[kept] = phi.operands[index];
    block.predecessors[kept++] = predecessor;
  }
  if (kept == block.predecessors.size()) return;
  block.predecessors.resize(kept);
  for (ir::Instruction& phi : block.phis) phi.operands.resize(kept);
}

}  // namespace

Label add_block(Function& function) { return function.blocks.add({}); }

void set_exit(Function& function, Label from, Exit exit) {
  for (const Label target : exit.targets) function[target].predecessors.push_back(from);
  function[from].exit = std::move(exit);
}

std::size_t predecessor_index(const Block& block, Label predecessor) {
  const auto found = std::ranges::find(block.predecessors, predecessor);
  ensure(found != block.predecessors.end(), "blocks: no such predecessor");
  return found - block.predecessors.begin();
}

ir::Values phi_arguments(const Block& block, Label predecessor) {
  ir::Values arguments;
  if (block.phis.empty()) return arguments;
  const std::size_t index = predecessor_index(block, predecessor);
  for (const ir::Instruction& phi : block.phis) arguments.push_back(phi.operands[index]);
  return arguments;
}

void add_predecessor(Block& block, Label predecessor, const ir::Values& phi_arguments) {
  block.predecessors.push_back(predecessor);
  for (std::size_t index = 0; index < block.phis.size(); ++index)
    block.phis[index].operands.push_back(phi_arguments[index]);
}

void remove_predecessor(Block& block, Label predecessor) {
  const std::size_t index = predecessor_index(block, predecessor);
  block.predecessors.erase(block.predecessors.begin() + index);
  for (ir::Instruction& phi : block.phis) phi.operands.erase(phi.operands.begin() + index);
}

void keep_only_edge(Function& function, Label from, Label target) {
  Exit& exit = function[from].exit;
  for (const Label other : exit.targets)
    if (other != target) remove_predecessor(function[other], from);
  exit = Exit::jump(target);
}

void redirect_edge(Function& function, Label from, Label old_target, Label new_target,
                   const ir::Values& phi_arguments) {
  if (std::ranges::count(function[from].exit.targets, new_target) != 0)
    from = split_edge(function, from, old_target);
  remove_predecessor(function[old_target], from);
  replace_label(function[from].exit.targets, old_target, new_target);
  add_predecessor(function[new_target], from, phi_arguments);
}

Label split_edge(Function& function, Label from, Label to) {
  const Label middle = add_block(function);
  function[middle].predecessors = {from};
  function[middle].caught = std::exchange(function[to].caught, {});
  function[middle].exit = Exit::jump(to);
  replace_label(function[from].exit.targets, to, middle);
  replace_label(function[to].predecessors, from, middle);
  return middle;
}

void split_critical_edges(Function& function) {
  for (const Label to : function.labels()) {
    if (function[to].predecessors.size() < 2 && function[to].phis.empty()) continue;
    for (const Label from : Labels(function[to].predecessors))
      if (function[from].exit.targets.size() > 1) split_edge(function, from, to);
  }
  renumber(function);
}

Label split_block(Function& function, Label label, std::size_t position) {
  const Label rest = add_block(function);
  std::vector<ir::Instruction>& body = function[label].body;
  function[rest].body.assign(std::make_move_iterator(body.begin() + position),
                             std::make_move_iterator(body.end()));
  body.resize(position);
  function[rest].exit = std::exchange(function[label].exit, {});
  for (const Label target : function[rest].exit.targets)
    replace_label(function[target].predecessors, label, rest);
  return rest;
}

// Later targets are explored first, so that they come later in the reverse: "then" stays before "else".
std::vector<Label> reverse_postorder(const Function& function) {
  std::vector<Label> order;
  order.reserve(function.blocks.size());
  IdSet<Label> seen(function.blocks.size());
  std::vector<std::pair<Label, std::size_t>> path{{entry, function[entry].exit.targets.size()}};
  seen.insert(entry);
  while (!path.empty()) {
    auto& [label, targets_left] = path.back();
    if (targets_left == 0) {
      order.push_back(label);
      path.pop_back();
    } else if (const Label target = function[label].exit.targets[--targets_left]; seen.insert(target)) {
      path.emplace_back(target, function[target].exit.targets.size());
    }
  }
  std::ranges::reverse(order);
  return order;
}

bool renumber(Function& function) {
  const std::vector<Label> order = reverse_postorder(function);
  const bool drops = order.size() != function.blocks.size();
  if (!drops && std::ranges::is_sorted(order)) return false;

  IdVector<Label, Label> new_labels(function.blocks.size());
  for (std::size_t index = 0; index < order.size(); ++index) new_labels[order[index]] = Label(index);
  IdVector<Label, Block> blocks(order.size());
  for (const Label label : blocks.ids()) {
    Block& block = blocks[label] = std::move(function[order[label.index]]);
    for (Label& target : block.exit.targets) target = new_labels[target];
    relabel_predecessors(block, new_labels);
  }
  function.blocks = std::move(blocks);
  return drops;
}

void Substitution::replace(ir::ValueId old_value, ir::ValueId new_value) {
  new_value = (*this)(new_value);
  if (new_value != old_value) replacements_.grown(old_value) = new_value;
}

ir::ValueId Substitution::follow(ir::ValueId value) {
  ir::ValueId last = value;
  while (last.index < replacements_.size() && replacements_[last]) last = replacements_[last];
  while (value != last) value = std::exchange(replacements_[value], last);
  return last;
}

void Substitution::apply(Function& function) {
  if (empty()) return;
  for (Block& block : function.blocks)
    for_each_operand(block, [&](ir::ValueId& operand) { operand = (*this)(operand); });
}

}  // namespace mincc::blocks
