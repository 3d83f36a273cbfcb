#include "inspect/graphs.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "blocks/print.hpp"

namespace mincc::inspect {
namespace {

/// A Graphviz string, whose lines are set flush left.
std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\') result += '\\';
    result += character == '\n' ? "\\l" : character == '&' ? "&amp;" : std::string(1, character);
  }
  return result + '"';
}

const char* edge_attributes(const blocks::Exit& exit, std::size_t target) {
  if (exit.kind == blocks::ExitKind::If) return target == 0 ? " [label=then]" : " [label=else]";
  return exit.kind == blocks::ExitKind::Invoke && target == 1 ? " [label=catch, style=dashed]" : "";
}

std::string control_flow_graph(const blocks::Function& function, const ir::SymbolNames& names) {
  blocks::FunctionPrinter printer(function, names);
  Listing header;
  printer.print_header(header);
  std::string graph = fmt::format(
      "digraph {} {{\n  graph [label={}, labelloc=t, fontname=monospace];\n"
      "  node [shape=box, fontname=monospace];\n",
      quoted(names[function.symbol]), quoted(header.text));
  for (const blocks::Label label : printer.order()) {
    Listing block;
    printer.print_block(label, block);
    graph += fmt::format("  {} [label={}];\n", printer.label_name(label), quoted(block.text));
    const blocks::Exit& exit = function[label].exit;
    for (std::size_t index = 0; index < exit.targets.size(); ++index)
      graph += fmt::format("  {} -> {}{};\n", printer.label_name(label),
                           printer.label_name(exit.targets[index]), edge_attributes(exit, index));
  }
  return graph + "}\n";
}

std::string interference_graph(const machine::FunctionView& function) {
  std::string graph = fmt::format(
      "graph {0} {{\n  graph [label={0}, labelloc=t, layout=neato, overlap=false];\n  node [style=filled];\n",
      quoted(function.name));
  std::map<std::string, std::size_t> colours;
  for (std::size_t index = 0; index < function.values.size(); ++index) {
    const auto& [name, is_float, home, slot] = function.values[index];
    // Steps of the golden ratio keep any number of hues well apart.
    const double hue = std::fmod(0.618 * double(colours.emplace(home, colours.size()).first->second), 1);
    const std::string place =
        slot < 0 ? home : fmt::format("{}{}slot {}", home, home.empty() ? "" : ", ", slot);
    graph +=
        fmt::format("  v{} [label={}, fillcolor=\"{:.3f} {} 1\"{}];\n", index, quoted(name + ": " + place),
                    hue, home.empty() ? 0 : 0.35, slot < 0 ? "" : ", style=\"filled,dashed\"");
  }
  for (const machine::Interference& edge : machine::interferences(function))
    graph += fmt::format("  v{} -- v{};\n", edge.defined, edge.live);
  return graph + "}\n";
}

}  // namespace

Listing control_flow_graphs(const blocks::Program& program) {
  const ir::SymbolNames names = blocks::printed_symbol_names(program);
  Listing graphs;
  for (const blocks::Function& function : program.functions) {
    graphs.begin_section(names[function.symbol]);
    graphs.text += control_flow_graph(function, names);
  }
  return graphs;
}

Listing interference_graphs(const std::vector<machine::FunctionView>& functions) {
  Listing graphs;
  for (const machine::FunctionView& function : functions) {
    graphs.begin_section(function.name);
    graphs.text += interference_graph(function);
  }
  return graphs;
}

}  // namespace mincc::inspect
