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

namespace mincc::opt {
namespace {

constexpr std::size_t largest_base_case = 8, largest_shortcut = 20, most_base_cases = 2;
constexpr std::size_t largest_function_with_shortcut = 1500, growth_by_shortcuts = 250;
/// Such a function gains more from being inlined into itself whole.
constexpr std::size_t small_enough_to_unroll = 30;

/// Makes the shortcut of a function: a copy that calls the original wherever it would not soon return.
class ShortcutMaker {
 public:
  ShortcutMaker(const Function& function, const blocks::CallGraph& graph)
      : function_(function), graph_(graph), costs_(function.blocks.size()) {
    for (std::size_t index = function.blocks.size(); index-- > 0;) measure(Label(index));
  }

  std::optional<Function> make() {
    if (costs_[entry].to_base_case > room_) return {};
    keep(entry);
    Function shortcut = function_;
    const Label general = blocks::add_block(shortcut);
    Instruction call{Opcode::ApplyDir, {}, shortcut.parameters};
    call.operands.insert(call.operands.begin(),
                         shortcut.values.constant(ir::Constant::address(shortcut.symbol)));
    call.location = shortcut.location;
    shortcut[general].body.push_back(call);
    shortcut[general].exit.kind = ExitKind::TailCall;
    for (const Label label : function_.labels())
      if (kept_.contains(label)) cut_edges(shortcut, label, general);
    blocks::renumber(shortcut);
    return shortcut;
  }

 private:
  static constexpr std::size_t endless = 1000;
  struct Costs {
    std::size_t to_finish = endless;     ///< of all the code that can follow
    bool returns = false;                ///< by some path
    std::size_t to_base_case = endless;  ///< of the cheapest one, and of the tests before it
  };

  bool is_base_case(Label label) const {
    return costs_[label].returns && costs_[label].to_finish <= largest_base_case;
  }

  /// A Switch counts as one test, since few of its cases will remain.
  std::size_t own_cost(Label label) const { return function_[label].body.size() + 1; }

  bool is_recursive_call(const Instruction& instruction) const {
    const SymbolId callee = blocks::direct_callee(function_, instruction);
    return callee && graph_[callee].component == graph_[function_.symbol].component;
  }

  static bool is_repeatable(const Instruction& instruction) {
    const ir::Effects effects = ir::effects(instruction);
    return !effects.writes && !effects.collects && !ir::is_call(instruction.opcode);
  }

  void measure(Label label) {
    const Block& block = function_[label];
    if (std::ranges::any_of(block.body, [&](const Instruction& each) { return is_recursive_call(each); }))
      return;
    // A loop's header has not been measured yet, so it counts as endless.
    Costs costs{own_cost(label), block.exit.kind == ExitKind::Ret || block.exit.kind == ExitKind::TailCall};
    for (const Label target : block.exit.targets) {
      costs.to_finish = std::min(endless, costs.to_finish + costs_[target].to_finish);
      costs.returns |= costs_[target].returns;
      costs.to_base_case = std::min(costs.to_base_case, own_cost(label) + costs_[target].to_base_case);
    }
    if (!std::ranges::all_of(block.body, is_repeatable)) costs.to_base_case = endless;
    costs_[label] = costs;
    if (is_base_case(label)) costs_[label].to_base_case = costs.to_finish;
  }

  void keep(Label label) {
    if (is_base_case(label)) {
      room_ -= costs_[label].to_finish;
      ++base_cases_;
      return keep_all(label);
    }
    room_ -= own_cost(label);
    kept_.insert(label);
    for (const Label target : function_[label].exit.targets)
      if (target > label && !kept_.contains(target) && costs_[target].to_base_case <= room_ &&
          base_cases_ < most_base_cases)
        keep(target);
  }

  void keep_all(Label label) {
    kept_.insert(label);
    for (const Label target : function_[label].exit.targets) keep_all(target);
  }

  /// Makes one edge to `general` of those from `label` to blocks that are not kept.
  void cut_edges(Function& shortcut, Label label, Label general) const {
    Exit& exit = shortcut[label].exit;
    std::vector<std::uint32_t> new_index;
    for (Label target : std::exchange(exit.targets, {})) {
      if (target <= label || !kept_.contains(target)) {
        blocks::remove_predecessor(shortcut[target], label);
        target = general;
      }
      new_index.push_back(std::ranges::find(exit.targets, target) - exit.targets.begin());
      if (new_index.back() < exit.targets.size()) continue;
      exit.targets.push_back(target);
      if (target == general) blocks::add_predecessor(shortcut[general], label, {});
    }
    for (std::uint32_t& index : exit.cases) index = new_index[index];
    if (exit.targets.size() == 1) exit = Exit::jump(exit.targets.front());
  }

  const Function& function_;
  const blocks::CallGraph& graph_;
  IdVector<Label, Costs> costs_;
  IdSet<Label> kept_;
  std::size_t room_ = largest_shortcut, base_cases_ = 0;
};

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
    if (auto shortcut = ShortcutMaker(function, graph).make()) {
      simplify_branches(*shortcut, context);
      shortcuts.emplace(function.symbol, std::move(*shortcut));
    }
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
