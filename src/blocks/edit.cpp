#include "blocks/edit.hpp"

#include <algorithm>
#include <utility>

#include "support/diagnostic.hpp"

namespace mincc::blocks {
namespace {

void replace_label(Labels& labels, Label old_label, Label new_label) {
  *std::ranges::find(labels, old_label) = new_label;
}

void move_exit(Function& function, Label from, Label to) {
  function[to].exit = std::exchange(function[from].exit, {});
  for (const Label target : function[to].exit.targets) replace_label(function[target].predecessors, from, to);
}

/// Relabels the predecessors of `block`, and drops those that have no new label.
template <class NewLabel>
void relabel_predecessors(Block& block, NewLabel new_label) {
  std::size_t kept = 0;
  for (std::size_t index = 0; index < block.predecessors.size(); ++index) {
    const Label predecessor = new_label(block.predecessors[index]);
    if (!predecessor) continue;
    if (kept != index)
      for (ir::Instruction& phi : block.phis) phi.operands[kept] = phi.operands[index];
    block.predecessors[kept++] = predecessor;
  }
  if (kept == block.predecessors.size()) return;
  block.predecessors.resize(kept);
  for (ir::Instruction& phi : block.phis) phi.operands.resize(kept);
}

/// Makes `target` a successor of `copy` in the way that it is one of `original`.
void copy_edge(Function& function, Label original, Label copy, Label target) {
  if (function[original].exit.kind != ExitKind::Invoke)
    return add_predecessor(function[target], copy, phi_arguments(function[target], original));
  // No two calls may share a block to return or to land in.
  const Label middle = split_edge(function, original, target);
  const Label copied_middle = function.blocks.add(function[middle]);
  function[copied_middle].predecessors = {copy};
  replace_target(function[copy], target, copied_middle);
  add_predecessor(function[target], copied_middle, {});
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
  for (ir::Instruction& phi : block.phis)
    if (!is_erased(phi)) phi.operands.erase(phi.operands.begin() + index);
}

void replace_target(Block& block, Label old_target, Label new_target) {
  replace_label(block.exit.targets, old_target, new_target);
}

void absorb_successor(Function& function, Label label) {
  Block& block = function[label];
  const Label next = block.exit.targets.front();
  std::ranges::move(function[next].body, std::back_inserter(block.body));
  move_exit(function, next, label);
  function[next] = {};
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

Label merge_edges(Function& function, const Labels& sources, Label to) {
  if (sources.size() == 1) return split_edge(function, sources.front(), to);
  const Label middle = add_block(function);
  IdSet<Label> is_source;
  for (const Label source : sources) {
    is_source.insert(source);
    replace_target(function[source], to, middle);
  }
  function[middle].predecessors = function[to].predecessors;
  function[middle].phis = function[to].phis;
  relabel_predecessors(function[middle],
                       [&](Label from) { return is_source.contains(from) ? from : Label(); });
  relabel_predecessors(function[to], [&](Label from) { return is_source.contains(from) ? Label() : from; });
  ir::Values merged;
  for (ir::Instruction& phi : function[middle].phis) {
    phi.results = {
        function.values.variable(function.values.type(phi.result()), function.values.name(phi.result()))};
    merged.push_back(phi.result());
  }
  function[middle].exit = Exit::jump(to);
  add_predecessor(function[to], middle, merged);
  return middle;
}

Label copy_region(Function& function, const std::vector<Label>& region, const Labels& sources) {
  const Label first(function.blocks.size());
  const auto copy_of = [&](Label label) {
    const auto found = std::ranges::lower_bound(region, label);
    return found != region.end() && *found == label ? Label(first.index + (found - region.begin())) : Label();
  };
  for (const Label original : region) {
    Block& copy = function[function.blocks.add(function[original])];
    relabel_predecessors(copy, copy_of);
  }
  for (const Label original : region) {
    for (const Label target : Labels(function[original].exit.targets)) {
      if (const Label inside = copy_of(target))
        replace_target(function[copy_of(original)], target, inside);
      else
        copy_edge(function, original, copy_of(original), target);
    }
  }
  for (const Label source : sources)
    redirect_edge(function, source, region.front(), first, phi_arguments(function[region.front()], source));
  return first;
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
  move_exit(function, label, rest);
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
    relabel_predecessors(block, [&](Label old) { return new_labels[old]; });
  }
  function.blocks = std::move(blocks);
  return drops;
}

ir::ValueId append(Function& function, Label label, ir::Opcode opcode, ir::Type type, ir::Values operands,
                   Location location) {
  const ir::ValueId result = function.values.variable(type);
  function[label].body.push_back(
      {.opcode = opcode, .results = {result}, .operands = std::move(operands), .location = location});
  return result;
}

void remove_erased(Function& function) {
  for (Block& block : function.blocks) {
    std::erase_if(block.phis, is_erased);
    std::erase_if(block.body, is_erased);
  }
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
