// Invariant motion: what is the same on every turn of a loop is computed once, in front of it.
//
//     loop { n = Ld [a] {length};  Check Below i, n; ... }     becomes     n = Ld [a];  loop { Check ... }
//
// A place that the loop changes only by stores to exactly that place, such as a global `ref`, is also loaded
// in front, and then followed in a variable. Its stores stay, so no way out of the loop needs repair.
#include <utility>

#include "blocks/frequency.hpp"
#include "blocks/restore_ssa.hpp"
#include "opt/loop_walk.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

/// Each loop looks at all its blocks, so depth must be bounded for the time to be linear.
constexpr int deepest_loop = 16;
/// More values than this, held all through a loop, would only be spilled.
constexpr int most_hoisted = 32;

class Hoisting {
 public:
  Hoisting(Function& function, const Context& context)
      : function_(function),
        context_(context),
        nest_(function),
        aliasing_(function),
        frequencies_(blocks::estimate_frequencies(function, nest_.loops)),
        homes_(function.values.size()) {
    for (const Label label : function.labels())
      blocks::for_each_definition(function[label], [&](ValueId value) { homes_[value] = label; });
  }

  bool run() {
    for (const LoopId loop : nest_.loops.ids())
      if (nest_.loops[loop].depth <= deepest_loop) hoist_from(loop);
    if (has_variables_) blocks::restore_ssa(function_);
    if (changed_) blocks::remove_erased(function_);
    return changed_ || nest_.added_blocks;
  }

 private:
  void hoist_from(LoopId loop) {
    const LoopStores stores(function_, nest_.loops[loop], aliasing_, context_);
    const Label preheader = nest_.preheader(loop);
    FirstTurn turn(function_, nest_, loop);
    std::vector<std::pair<Place, ValueId>> followed;
    int hoisted = 0;
    for (const Label label : nest_.loops[loop].blocks) {
      turn.enter(label);
      if (nest_.loops.innermost(label) != loop || frequencies_[label] < frequencies_[preheader]) {
        for (const Instruction& instruction : function_[label].body) turn.pass(instruction);
        continue;
      }
      for (Instruction& instruction : function_[label].body) {
        if (hoisted < most_hoisted && is_invariant(instruction, loop) && is_safe_early(instruction, turn)) {
          if (!is_load(instruction) || is_constant_in(stores, instruction)) {
            move_to(preheader, instruction);
            ++hoisted;
          } else if (instruction.opcode == Opcode::Ld && nest_.loops[loop].is_innermost) {
            follow(instruction, stores, preheader, followed);
          }
        }
        turn.pass(instruction);
      }
    }
    for (const auto& [place, variable] : followed) use_variable(loop, place, variable);
  }

  bool is_invariant(const Instruction& instruction, LoopId loop) const {
    return instruction.opcode != Opcode::Mov &&
           std::ranges::none_of(instruction.operands,
                                [&](ValueId operand) { return nest_.loops.contains(loop, homes_[operand]); });
  }

  bool is_safe_early(const Instruction& instruction, const FirstTurn& turn) const {
    const ir::Effects effects = ir::effects(instruction);
    if (effects.writes || effects.collects) return false;
    if (effects.raises) return turn.is_untouched();
    return !effects.guarded || turn.is_unguarded(instruction) ||
           (is_load(instruction) &&
            is_always_readable(place_of(function_, instruction), function_, context_.program.symbols));
  }

  /// An immutable field can be stored to only while its object is still being filled in, and that is never
  /// done in a loop to a field that the loop reads.
  bool is_constant_in(const LoopStores& stores, const Instruction& load) const {
    return !ir::effects(load).reads || stores.leave_alone(place_of(function_, load));
  }

  void move_to(Label preheader, Instruction& instruction) {
    for (const ValueId result : instruction.results) homes_[result] = preheader;
    function_[preheader].body.push_back(std::exchange(instruction, {}));
    changed_ = true;
  }

  void follow(const Instruction& load, const LoopStores& stores, Label preheader,
              std::vector<std::pair<Place, ValueId>>& followed) {
    constexpr std::size_t most_followed = 4;
    const Place place = place_of(function_, load);
    const auto is_same = [&](const auto& other) { return other.first == place; };
    if (followed.size() == most_followed || std::ranges::any_of(followed, is_same) ||
        !stores.change_only_directly(place))
      return;
    // The load has a variable of its own, which is assigned once, so that it may leave outer loops too.
    Instruction first = load;
    first.results = {new_variable(load.result(), preheader)};
    followed.emplace_back(place, new_variable(load.result(), homes_[load.result()]));
    function_[preheader].body.push_back(first);
    function_[preheader].body.push_back(blocks::assignment(followed.back().second, first.result()));
    has_variables_ = changed_ = true;
  }

  ValueId new_variable(ValueId model, Label home) {
    const ValueId variable = variable_like(function_, model);
    homes_.grown(variable) = home;
    return variable;
  }

  void use_variable(LoopId loop, const Place& place, ValueId variable) {
    for (const Label label : nest_.loops[loop].blocks) {
      std::vector<Instruction> body;
      for (Instruction& instruction : function_[label].body) {
        const bool is_here = ir::has_address(instruction.opcode) && place_of(function_, instruction) == place;
        if (is_here && is_store(instruction))
          body.push_back(blocks::assignment(variable, instruction.operands[0]));
        body.push_back(is_here && is_load(instruction) ? blocks::assignment(instruction.result(), variable)
                                                       : std::move(instruction));
      }
      function_[label].body = std::move(body);
    }
  }

  Function& function_;
  const Context& context_;
  const LoopNest nest_;
  const Aliasing aliasing_;
  const IdVector<Label, float> frequencies_;
  IdVector<ValueId, Label> homes_;
  bool changed_ = false, has_variables_ = false;
};

}  // namespace

bool hoist_invariants(Function& function, Context& context) {
  return blocks::has_cycle(function) && Hoisting(function, context).run();
}

}  // namespace mincc::opt
