// Return duplication: each way into a block that does little but return gets a return of its own. That saves
// a jump, and lets a path that needs no frame stay apart from one that does.
//
//     a: Jump c;   b: Jump c;   c: r = Phi a: 1, b: x; Ret r     becomes     a: Ret 1;   b: Ret x
#include "blocks/restore_ssa.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {

bool copy_returns(Function& function, Context&) {
  constexpr std::size_t largest_copy = 2, most_copies = 64;
  bool changed = false;
  for (const Label label : function.labels()) {
    const Block& block = function[label];
    if (block.exit.kind != ExitKind::Ret || size_of(block) > largest_copy ||
        block.predecessors.size() > most_copies)
      continue;
    while (function[label].predecessors.size() > 1) {
      blocks::copy_region(function, {label}, {function[label].predecessors.back()});
      changed = true;
    }
  }
  if (changed) blocks::restore_ssa(function);
  return changed;
}

}  // namespace mincc::opt
