#include "inspect/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <sstream>

namespace mincc::inspect {
namespace {

using machine::FunctionView;

// Larger graphs take Graphviz long to lay out, and show a reader nothing.
constexpr std::size_t most_blocks = 250, most_values = 80, most_interferences = 200'000;
// Past this many blocks in all, the remaining functions get no graphs.
constexpr std::size_t most_blocks_in_all = 10'000;
// In inches, as Graphviz wants. The page draws 72 pixels to the inch, and explorer/graphs.js fits text to
// these.
constexpr double character_width = 7.3 / 72, line_height = 16.0 / 72;
constexpr std::size_t most_columns = 56;

std::string control_flow_request(const FunctionView& function) {
  std::string graph =
      "digraph { layout=dot; nslimit=4; ranksep=0.35;\n"
      "node [shape=box, fixedsize=true, label=\"\"];\n";
  for (std::size_t label = 0; label < function.blocks.size(); ++label) {
    const FunctionView::Block& block = function.blocks[label];
    std::size_t columns = 4;
    for (const auto& line : block.selected) columns = std::clamp(line.text.size(), columns, most_columns);
    graph += fmt::format("{} [width={:.3f}, height={:.3f}];\n", label, double(columns + 2) * character_width,
                         (double(block.selected.size()) + 1.5) * line_height);
    for (const std::uint32_t successor : block.successors)
      graph += fmt::format("{} -> {};\n", label, successor);
  }
  return graph + "}\n";
}

/// Which values to draw: if not all, then those with the most neighbours.
std::vector<bool> drawn_values(const FunctionView& function,
                               const std::vector<machine::Interference>& edges) {
  std::vector<std::size_t> degrees(function.values.size()), order(function.values.size());
  for (const machine::Interference& edge : edges) {
    ++degrees[edge.defined];
    ++degrees[edge.live];
  }
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t value) { return degrees[value]; });
  order.resize(std::min(order.size(), most_values));
  std::vector<bool> drawn(function.values.size());
  for (const std::size_t value : order) drawn[value] = true;
  return drawn;
}

/// Also fills in `layout.interferences`.
std::string interference_request(const FunctionView& function, Layout& layout) {
  const auto edges = machine::interferences(function, most_interferences);
  const std::vector<bool> drawn = drawn_values(function, edges);
  std::string graph =
      "graph { layout=neato; overlap=false; pack=true; sep=\"+6\"; maxiter=60; edge [len=1.6];\n"
      "node [shape=box, fixedsize=true, label=\"\", width=1, height=0.5];\n";
  for (std::size_t value = 0; value < drawn.size(); ++value)
    if (drawn[value]) graph += fmt::format("{};\n", value);
  for (const machine::Interference& edge : edges) {
    if (!drawn[edge.defined] || !drawn[edge.live]) continue;
    graph += fmt::format("{} -- {};\n", edge.defined, edge.live);
    layout.interferences.emplace_back(edge.defined, edge.live);
  }
  return graph + "}\n";
}

}  // namespace

std::vector<Layout> lay_out(const std::vector<FunctionView>& functions, const Graphviz& graphviz) {
  struct Destination {
    std::string& text;
    bool wants_edges;
  };
  std::vector<Layout> layouts(functions.size());
  std::vector<Destination> destinations;
  std::string requests;
  for (std::size_t index = 0, blocks = 0; index < functions.size() && blocks < most_blocks_in_all; ++index) {
    Layout& layout = layouts[index];
    blocks += functions[index].blocks.size();
    if (functions[index].blocks.size() <= most_blocks) {
      requests += control_flow_request(functions[index]);
      destinations.push_back({layout.control_flow, true});
    }
    requests += interference_request(functions[index], layout);
    destinations.push_back({layout.interference, false});
  }

  std::istringstream answers(graphviz(requests));
  for (const auto& [text, wants_edges] : destinations)
    for (std::string line; std::getline(answers, line) && line != "stop";)
      if (wants_edges || !line.starts_with("edge")) text += line + '\n';
  return layouts;
}

}  // namespace mincc::inspect
