#include "opt/shortcut.hpp"

#include <utility>

#include "blocks/call_graph.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

constexpr std::size_t largest_base_case = 8, largest_shortcut = 20, most_base_cases = 2;

class ShortcutMaker {
 public:
  ShortcutMaker(const Function& function, const InRecursion& in_recursion)
      : function_(function), in_recursion_(in_recursion), costs_(function.blocks.size()) {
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
    return callee && in_recursion_(callee);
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
  const InRecursion& in_recursion_;
  IdVector<Label, Costs> costs_;
  IdSet<Label> kept_;
  std::size_t room_ = largest_shortcut, base_cases_ = 0;
};

}  // namespace

std::optional<Function> shortcut_of(const Function& function, const InRecursion& in_recursion,
                                    Context& context) {
  auto shortcut = ShortcutMaker(function, in_recursion).make();
  if (shortcut) simplify_branches(*shortcut, context);
  return shortcut;
}

}  // namespace mincc::opt
