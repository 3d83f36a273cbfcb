// Which functions call which, and which symbols the program still needs.
#pragma once

#include "blocks/function.hpp"

namespace mincc::blocks {

/// The function that `instruction` calls if it is an ApplyDir, or else none.
ir::SymbolId direct_callee(const Function& caller, const ir::Instruction& instruction);

/// The symbols that can be reached from the entries, through code and through static objects.
IdSet<ir::SymbolId> used_symbols(const Program& program);
/// The same, from other roots.
IdSet<ir::SymbolId> used_symbols(const Program& program, const std::vector<ir::SymbolId>& roots);

class CallGraph {
 public:
  struct Node {
    std::size_t position = 0;           ///< in `Program::functions`
    std::vector<ir::SymbolId> callees;  ///< one for each ApplyDir
    int call_sites = 0;                 ///< the ApplyDirs that name this function
    bool escapes = false;               ///< it is an entry, or its address is used other than in an ApplyDir
    bool is_recursive = false;          ///< it is on a cycle of direct calls
    std::size_t component = 0;
  };

  /// Counts only the functions and static objects that are used.
  explicit CallGraph(const Program& program);

  const Node& operator[](ir::SymbolId function) const { return nodes_[function]; }
  /// The used functions, in groups that call each other. A group comes after those that it calls.
  const std::vector<std::vector<ir::SymbolId>>& components() const { return components_; }

 private:
  void add_calls(const Function& function);
  void find_components(const std::vector<ir::SymbolId>& functions);

  IdVector<ir::SymbolId, Node> nodes_;
  std::vector<std::vector<ir::SymbolId>> components_;
};

}  // namespace mincc::blocks
