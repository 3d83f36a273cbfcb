// Unused functions: drops those that the program's entries can no longer reach, so that later passes do not
// spend time on them. A fragment without a `main` keeps all its functions.
#include "blocks/call_graph.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {

bool remove_unused_functions(Context& context) {
  if (!context.program.main) return false;
  const IdSet<SymbolId> used = blocks::used_symbols(context.program);
  const auto is_unused = [&](const Function& function) { return !used.contains(function.symbol); };
  if (std::erase_if(context.program.functions, is_unused) == 0) return false;
  context.index_functions();
  return true;
}

}  // namespace mincc::opt
