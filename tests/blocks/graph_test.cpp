// The analyses of the graph, on random graphs, against their definitions.
#include <catch2/catch.hpp>
#include <random>

#include "blocks/edit.hpp"
#include "blocks/loops.hpp"

namespace mincc::blocks {
namespace {

constexpr int graph_count = 300;

/// Only the edges mean anything. Many of these graphs have cycles with several ways in.
Function random_graph(std::mt19937& random) {
  Function function;
  const std::size_t size = 2 + random() % 14;
  for (std::size_t count = 0; count < size; ++count) add_block(function);
  for (const Label label : function.labels()) {
    Exit exit{ExitKind::Switch};
    for (std::size_t tries = 1 + random() % 3; tries > 0; --tries)
      if (const Label target(1 + random() % (size - 1)); std::ranges::count(exit.targets, target) == 0)
        exit.targets.push_back(target);
    set_exit(function, label, exit);
  }
  renumber(function);
  return function;
}

bool has_path(const Function& function, Label from, Label to, Label avoided) {
  IdSet<Label> seen;
  for (std::vector<Label> pending{from}; !pending.empty();) {
    const Label label = pending.back();
    pending.pop_back();
    if (label == avoided || !seen.insert(label)) continue;
    pending.insert(pending.end(), function[label].exit.targets.begin(), function[label].exit.targets.end());
  }
  return seen.contains(to);
}

bool dominates_by_definition(const Function& function, Label ancestor, Label label) {
  return !has_path(function, entry, label, ancestor);
}

}  // namespace

TEST_CASE("a block dominates those that cannot be reached without it") {
  std::mt19937 random(1);
  for (int count = 0; count < graph_count; ++count) {
    const Function function = random_graph(random);
    const Dominators dominators(function);
    for (const Label ancestor : function.labels())
      for (const Label label : function.labels())
        REQUIRE(dominators.dominates(ancestor, label) == dominates_by_definition(function, ancestor, label));
  }
}

TEST_CASE("a loop holds the blocks that reach a latch without passing its header") {
  std::mt19937 random(2);
  for (int count = 0; count < graph_count; ++count) {
    const Function function = random_graph(random);
    const Loops loops(function, Dominators(function));
    for (const Label header : function.labels()) {
      Labels latches;
      for (const Label predecessor : function[header].predecessors)
        if (dominates_by_definition(function, header, predecessor)) latches.push_back(predecessor);
      REQUIRE(loops.is_header(header) == !latches.empty());
      if (latches.empty()) continue;
      for (const Label label : function.labels()) {
        const auto is_reached = [&](Label latch) { return has_path(function, label, latch, header); };
        REQUIRE(loops.contains(loops.innermost(header), label) ==
                (label == header || std::ranges::any_of(latches, is_reached)));
      }
    }
  }
}

}  // namespace mincc::blocks
