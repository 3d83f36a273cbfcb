// The strongly connected components of a graph, by Tarjan's algorithm. It keeps a stack of its own, since a
// path may be as long as the program.
#pragma once

#include <algorithm>

#include "support/id.hpp"

namespace mincc {

/// The nodes that can be reached from `roots`, in groups that can all reach each other. A group comes after
/// those that it reaches. `successors(node)` is a vector of nodes, whose ids are below `node_count`.
template <class Node, class Successors>
std::vector<std::vector<Node>> find_components(const std::vector<Node>& roots, std::size_t node_count,
                                               Successors successors) {
  struct Visit {
    Node node;
    std::size_t height;  ///< of `open` with this node on top
    std::size_t next_successor = 0;
  };
  constexpr std::size_t unseen = 0, closed = SIZE_MAX;
  IdVector<Node, std::size_t> lowest(node_count, unseen);  // the least height that each can reach
  std::vector<std::vector<Node>> components;
  std::vector<Node> open;
  std::vector<Visit> path;
  const auto start = [&](Node node) {
    open.push_back(node);
    lowest[node] = open.size();
    path.push_back({node, open.size()});
  };
  const auto close_component = [&](std::size_t height) {
    components.emplace_back(open.rbegin(), open.rend() - static_cast<std::ptrdiff_t>(height - 1));
    open.resize(height - 1);
    for (const Node member : components.back()) lowest[member] = closed;
  };

  for (const Node root : roots) {
    if (lowest[root] == unseen) start(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const std::vector<Node>& next = successors(visit.node);
      if (visit.next_successor == next.size()) {
        if (lowest[visit.node] == visit.height) close_component(visit.height);
        path.pop_back();
      } else if (const Node successor = next[visit.next_successor]; lowest[successor] == unseen) {
        start(successor);
      } else {
        lowest[visit.node] = std::min(lowest[visit.node], lowest[successor]);
        ++visit.next_successor;
      }
    }
  }
  return components;
}

}  // namespace mincc
