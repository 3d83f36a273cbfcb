#include "opt/orderings.hpp"

#include <array>

namespace mincc::opt {
namespace {

constexpr Orderings equal = 1, less_below = 2, less_above = 4, greater_below = 8, greater_above = 16,
                    unordered = 32;
constexpr Orderings less = less_below | less_above, greater = greater_below | greater_above;
constexpr Orderings below = less_below | greater_below, above = less_above | greater_above;

/// In the order of `Condition`.
constexpr std::array<Orderings, ir::condition_count> table{equal,
                                                           less | greater | unordered,
                                                           less,
                                                           less | equal,
                                                           greater,
                                                           greater | equal,
                                                           below,
                                                           below | equal,
                                                           above,
                                                           above | equal,
                                                           greater | equal | unordered,
                                                           greater | unordered,
                                                           less | equal | unordered,
                                                           less | unordered};

}  // namespace

std::optional<Test> test_on_edge(const Function& function, Label from, Label to) {
  const Exit& exit = function[from].exit;
  if (exit.kind != ExitKind::If) return {};
  Test test = test_of(exit);
  if (to != exit.targets[0]) test.condition = ir::negated(test.condition, function.values.type(test.left));
  return test;
}

std::optional<Test> test_on_entry(const Function& function, Label label) {
  const Labels& predecessors = function[label].predecessors;
  return predecessors.size() == 1 ? test_on_edge(function, predecessors[0], label) : std::nullopt;
}

Orderings all_orderings(Type type) { return less | equal | greater | (type == Type::Float ? unordered : 0); }

Orderings orderings_of(Condition condition, Type type) {
  return table[static_cast<std::size_t>(condition)] & all_orderings(type);
}

std::optional<Condition> condition_for(Orderings orderings, Type type) {
  for (int index = 0; index < ir::condition_count; ++index) {
    const auto condition = static_cast<Condition>(index);
    if (orderings_of(condition, type) == orderings && ir::is_well_typed(condition, type, type))
      return condition;
  }
  return {};
}

std::optional<bool> settle(Condition condition, Type type, Orderings possible) {
  const Orderings favourable = possible & orderings_of(condition, type);
  if (favourable == possible) return true;
  if (favourable == 0) return false;
  return {};
}

}  // namespace mincc::opt
