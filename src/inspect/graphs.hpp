// Graphs in Graphviz's language, for --emit. Each function is a graph of its own, which `dot -Tsvg -O` draws
// in a file of its own.
#pragma once

#include <string>
#include <vector>

#include "blocks/function.hpp"
#include "machine/view.hpp"

namespace mincc::inspect {

Listing control_flow_graphs(const blocks::Program& program);

/// Values that share a register share a colour, and spilled ones have a dashed outline.
Listing interference_graphs(const std::vector<machine::FunctionView>& functions);

}  // namespace mincc::inspect
