// Inlining: replaces a direct call by the body of its function, where that is small, is called from nowhere
// else, or is called in a loop and not large. The inliner of K-normal form has already removed what it could
// of closures; this one sees loops, and the real sizes of functions.
//
// Callees are done first, and tidied, so that each is judged by its final size. A caller may grow only by a
// fixed amount plus a multiple of its own size, which keeps the program's growth linear.
#include <fmt/format.h>

#include "blocks/call_graph.hpp"
#include "blocks/frequency.hpp"
#include "opt/inline_call.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

/// The largest callee for each kind of call, beyond the size of the call itself.
constexpr std::size_t limit_when_cold = 2, limit_usually = 16, limit_in_loop = 60, limit_for_only_call = 300;
constexpr std::size_t bonus_for_constant = 4;
constexpr std::size_t least_budget = 400;

class Inlining {
 public:
  explicit Inlining(Context& context)
      : context_(context), graph_(context.program), sizes_(context.program.symbols.size()) {}

  bool run() {
    bool changed = false;
    for (const std::vector<SymbolId>& component : graph_.components()) {
      for (const SymbolId member : component) {
        Function& function = *context_.find(member);
        if (inline_into(function)) {
          tidy(function);
          changed = true;
        }
        sizes_[member] = size_of(function);
      }
    }
    return changed;
  }

 private:
  void tidy(Function& function) {
    blocks::renumber(function);
    context_.note_change(function);
    // A function that was only mutually recursive may now call itself.
    for (const FunctionPass pass :
         {loop_tail_calls, simplify_branches, number_values, simplify_branches, remove_dead_code})
      context_.run(pass, function);
  }

  /// Whether a callee has been done, and will not bring in calls of itself.
  bool is_ready(SymbolId callee) const {
    return sizes_[callee] != 0 && std::ranges::count(graph_[callee].callees, callee) == 0;
  }

  bool is_only_call(SymbolId callee) const {
    return graph_[callee].call_sites == 1 && !graph_[callee].escapes;
  }

  std::size_t size_limit(const Function& caller, const Instruction& call, SymbolId callee, bool is_cold,
                         bool in_loop) const {
    const std::size_t call_size = 1 + call.operands.size();
    if (is_cold) return call_size + limit_when_cold;
    if (is_only_call(callee)) return call_size + limit_for_only_call;
    if (caller.symbol == context_.program.main && !in_loop) return call_size + limit_when_cold;
    const auto is_constant = [&](ValueId value) { return caller.values.is_constant(value); };
    const std::size_t constants = std::count_if(call.operands.begin() + 1, call.operands.end(), is_constant);
    return call_size + constants * bonus_for_constant + (in_loop ? limit_in_loop : limit_usually);
  }

  bool inline_into(Function& caller) {
    if (std::ranges::none_of(graph_[caller.symbol].callees,
                             [&](SymbolId callee) { return is_ready(callee); }))
      return false;
    const blocks::Loops loops(caller, blocks::Dominators(caller));
    const IdSet<Label> cold = blocks::cold_blocks(caller);
    std::size_t budget = least_budget + 2 * size_of(caller);
    bool changed = false;
    for (const Label label : caller.labels()) {
      // From the last call to the first, so that splitting the block moves each instruction once.
      for (std::size_t position = caller[label].body.size(); position-- > 0;) {
        const Instruction& call = caller[label].body[position];
        const SymbolId symbol = blocks::direct_callee(caller, call);
        if (!symbol || symbol == caller.symbol || !is_ready(symbol)) continue;
        const Function& callee = *context_.find(symbol);
        const std::size_t size = sizes_[symbol], growth = is_only_call(symbol) ? 0 : size;
        const std::size_t limit =
            callee.inlining == ir::Inlining::Always
                ? limit_for_only_call
                : size_limit(caller, call, symbol, cold.contains(label), loops.depth(label) > 0);
        if (callee.inlining == ir::Inlining::Never || size > limit || growth > budget) continue;
        budget -= growth;
        if (context_.wants_remarks())
          context_.remark(call.location,
                          fmt::format("inlined {}", context_.program.symbols[symbol].name.text()));
        inline_call(caller, label, position, callee, context_);
        changed = true;
      }
    }
    return changed;
  }

  Context& context_;
  const blocks::CallGraph graph_;
  IdVector<SymbolId, std::size_t> sizes_;  ///< 0 until the function is done
};

}  // namespace

bool inline_calls(Context& context) {
  if (!Inlining(context).run()) return false;
  remove_unused_functions(context);
  return true;
}

}  // namespace mincc::opt
