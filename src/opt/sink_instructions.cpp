// Sinking: an allocation, or any instruction without effects, moves down to the branch that uses it, so that
// the other branches do not pay for it.
//
//     p = TupleAlloc x, y;  If c then a else b;   a: Ret null;   b: Ret p
//     becomes     If c then a else b;   a: Ret null;   b: p = TupleAlloc x, y; Ret p
//
// Nothing moves into a loop. One sweep from the last instruction to the first, so that operands follow.
#include <boost/range/adaptor/reversed.hpp>
#include <utility>

#include "blocks/frequency.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

class Sinking {
 public:
  explicit Sinking(Function& function)
      : function_(function),
        dominators_(function),
        loops_(function, dominators_),
        frequencies_(blocks::estimate_frequencies(function, loops_)),
        needed_in_(function.values.size()),
        arrivals_(function.blocks.size()) {}

  bool run() {
    // A cycle with two ways in is not seen as a loop, and an allocation that moved into it would be repeated.
    if (!blocks::is_reducible(function_, dominators_)) return false;
    for (const Block& block : function_.blocks)
      for (const Instruction& phi : block.phis)
        for (std::size_t index = 0; index < phi.operands.size(); ++index)
          need(phi.operands[index], block.predecessors[index]);
    for (std::size_t index = function_.blocks.size(); index-- > 0;) sink_from(Label(index));

    bool changed = false;
    for (const Label label : function_.labels()) {
      std::vector<Instruction>& body = function_[label].body;
      body.insert(body.begin(), arrivals_[label].rbegin(), arrivals_[label].rend());
      changed |= !arrivals_[label].empty();
    }
    if (changed) blocks::remove_erased(function_);
    return changed;
  }

 private:
  /// Keeps `needed_in_` at the nearest block that dominates all the uses seen.
  void need(ValueId value, Label label) {
    if (function_.values.is_constant(value)) return;
    Label& common = needed_in_[value];
    if (!common || dominators_.dominates(label, common)) common = label;
    while (!dominators_.dominates(common, label)) common = dominators_.parent(common);
  }

  void sink_from(Label label) {
    for (const ValueId operand : function_[label].exit.operands) need(operand, label);
    for (Instruction& instruction : boost::adaptors::reverse(function_[label].body)) {
      const Label target = destination(instruction, label);
      for (const ValueId operand : instruction.operands) need(operand, target);
      if (target != label) arrivals_[target].push_back(std::exchange(instruction, {}));
    }
  }

  Label destination(const Instruction& instruction, Label home) const {
    constexpr float worthwhile = 0.8F;
    const ir::Effects effects = ir::effects(instruction);
    if (effects.reads || effects.observable() || instruction.results.size() != 1) return home;
    Label target = needed_in_[instruction.result()];
    if (!target || target == home) return home;
    while (loops_.innermost(target) && !loops_.contains(loops_.innermost(target), home))
      target = dominators_.parent(loops_[loops_.innermost(target)].header);
    // Past the end of a loop, the operands would be live beside the values that replace them.
    if (!effects.collects && loops_.innermost(target) != loops_.innermost(home)) return home;
    return frequencies_[target] < worthwhile * frequencies_[home] ? target : home;
  }

  Function& function_;
  const blocks::Dominators dominators_;
  const blocks::Loops loops_;
  const IdVector<Label, float> frequencies_;
  IdVector<ValueId, Label> needed_in_;
  IdVector<Label, std::vector<Instruction>> arrivals_;  ///< last first
};

}  // namespace

bool sink_instructions(Function& function, Context&) {
  return function.blocks.size() > 1 && Sinking(function).run();
}

}  // namespace mincc::opt
