// Effect summaries: works out what each function, with all that it calls, may read, write and raise, and
// whether it is sure to return. Other passes then keep loaded values across calls, share and drop calls of
// pure functions, and drop handlers that nothing can reach. Changes no code. Linear time.
#include "blocks/call_graph.hpp"
#include "blocks/loops.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

Behaviour behaviour_of(const Function& function, const Context& context) {
  Behaviour total{.may_run_for_ever = blocks::has_cycle(function)};
  for (const Block& block : function.blocks) {
    total.raises |= block.exit.kind == ExitKind::Raise;
    for (const Instruction& instruction : block.body) {
      Behaviour step = context.behaviour(function, instruction);
      if (block.exit.kind == ExitKind::Invoke && &instruction == &block.body.back()) step.raises = false;
      // What C does on the way to stopping the program is never seen by a caller.
      if (block.exit.kind == ExitKind::Unreachable && instruction.opcode == Opcode::ApplyC)
        step = {.reads = step.reads, .may_run_for_ever = true};
      total |= step;
    }
  }
  return total;
}

}  // namespace

bool summarise_effects(Context& context) {
  const blocks::CallGraph graph(context.program);
  for (const std::vector<SymbolId>& component : graph.components()) {
    // Functions that call each other share one summary, to which their calls of each other add nothing.
    for (const SymbolId member : component) context.set_summary(member, {});
    Behaviour summary{.may_run_for_ever = graph[component.front()].is_recursive};
    for (const SymbolId member : component) summary |= behaviour_of(*context.find(member), context);
    for (const SymbolId member : component) context.set_summary(member, summary);
  }
  return false;
}

}  // namespace mincc::opt
