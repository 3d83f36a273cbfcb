// Where the nodes and edges of the explorer's graphs go. Graphviz places empty boxes of the right sizes,
// which is much quicker than having it set text, and the page draws them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "machine/view.hpp"

namespace mincc::inspect {

/// Given graphs in Graphviz's language, returns what `dot -Tplain` prints, or nothing if there is no `dot`.
using Graphviz = std::function<std::string(const std::string& graphs)>;

/// Each text is in Graphviz's plain format, and is empty if the graph is too large to draw.
struct Layout {
  std::string control_flow;  ///< the nodes are named by their blocks' numbers
  std::string interference;  ///< the nodes are named by their values' numbers; it leaves out the edges
  std::vector<std::pair<std::uint32_t, std::uint32_t>> interferences;  ///< among those nodes
};

/// One for each function.
std::vector<Layout> lay_out(const std::vector<machine::FunctionView>& functions, const Graphviz& graphviz);

}  // namespace mincc::inspect
