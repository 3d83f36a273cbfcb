// Partial inlining: a call of a recursive function first tries that function's base cases, on the spot.
//
//     eval e = match e with Int n -> n | Add (a, b) -> eval a + eval b | ...
//     eval a     becomes     match a with Int n -> n | _ -> eval a
//
// About half the calls in a walk over a tree end at a leaf. Those are now never made, and each site has
// branches of its own, which the processor predicts better than the one that they shared. The other calls
// repeat the tests, so those must have no effects. Each caller's growth is bounded.
#include <utility>

#include "blocks/call_graph.hpp"
#include "blocks/frequency.hpp"
#include "opt/inline_call.hpp"
#include "opt/passes.hpp"
#include "opt/shortcut.hpp"

namespace mincc::opt {
namespace {

constexpr std::size_t largest_function_with_shortcut = 1500, growth_by_shortcuts = 250;
/// Such a function gains more from being inlined into itself whole.
constexpr std::size_t small_enough_to_unroll = 30;

using Shortcuts = std::unordered_map<SymbolId, Function>;

bool use_shortcuts(Function& caller, const Shortcuts& shortcuts, const blocks::CallGraph& graph,
                   Context& context) {
  if (std::ranges::none_of(graph[caller.symbol].callees,
                           [&](SymbolId callee) { return shortcuts.contains(callee); }))
    return false;
  const IdSet<Label> cold = blocks::cold_blocks(caller);
  const bool is_left_to_unrolling = size_of(caller) <= small_enough_to_unroll;
  std::size_t growth = 0;
  for (const Label label : caller.labels()) {
    const bool ends_in_tail_call = caller[label].exit.kind == ExitKind::TailCall;
    for (std::size_t position = caller[label].body.size() - (ends_in_tail_call ? 1 : 0); position-- > 0;) {
      const SymbolId callee = blocks::direct_callee(caller, caller[label].body[position]);
      const auto shortcut = shortcuts.find(callee);
      if (shortcut == shortcuts.end() || cold.contains(label) || growth > growth_by_shortcuts ||
          (callee == caller.symbol && is_left_to_unrolling))
        continue;
      growth += size_of(shortcut->second);
      inline_call(caller, label, position, shortcut->second, context);
    }
  }
  blocks::renumber(caller);
  return growth > 0;
}

}  // namespace

bool inline_base_cases(Context& context) {
  const blocks::CallGraph graph(context.program);
  Shortcuts shortcuts;
  for (const Function& function : context.program.functions) {
    if (!graph[function.symbol].is_recursive || function.inlining == ir::Inlining::Never ||
        size_of(function) > largest_function_with_shortcut)
      continue;
    const auto in_recursion = [&](SymbolId callee) {
      return graph[callee].component == graph[function.symbol].component;
    };
    if (auto shortcut = shortcut_of(function, in_recursion, context))
      shortcuts.emplace(function.symbol, std::move(*shortcut));
  }
  bool changed = false;
  // Only a recursion is known to make its calls often.
  for (Function& function : context.program.functions) {
    if (!graph[function.symbol].is_recursive || !use_shortcuts(function, shortcuts, graph, context)) continue;
    context.note_change(function);
    changed = true;
  }
  return changed;
}

}  // namespace mincc::opt
