// Arm merging: when both arms of a branch do the same things to different values, one copy of the code does
// them to selected values.
//
//     If Less x, y then a else b;   a: c = TupleAlloc x, l;  Jump z;   b: d = TupleAlloc y, l;  Jump z
//     becomes     v = Select Less x, y, x, y;  c = TupleAlloc v, l;  Jump z
//
// This is the inner loop of a merge or a partition, whose branch is mispredicted every other turn. A branch
// that is easy to predict is better kept, so the pass takes only those that order two variables.
#include <map>

#include "opt/passes.hpp"
#include "opt/speculation.hpp"

namespace mincc::opt {
namespace {

/// The most Selects, and instructions that only one arm needs, that a branch is worth.
constexpr std::size_t greatest_overhead = 6;
constexpr std::size_t longest_arm = 12;

/// Builds the merged code on the side, so that the attempt can be given up.
class ArmMerger {
 public:
  ArmMerger(Function& function, const Exit& branch) : function_(function), branch_(branch) {}

  bool merge(const std::vector<Instruction>& yes, const std::vector<Instruction>& no) {
    auto next_yes = yes.begin(), next_no = no.begin();
    while (next_yes != yes.end() || next_no != no.end()) {
      if (next_yes != yes.end() && next_no != no.end() && are_alike(*next_yes, *next_no))
        add_pair(*next_yes++, *next_no++);
      else if (next_yes != yes.end() && can_run_anyway(*next_yes))
        add_extra(*next_yes++);
      else if (next_no != no.end() && can_run_anyway(*next_no))
        add_extra(*next_no++);
      else
        return false;
    }
    return true;
  }

  ir::Values choose(ir::Values yes, const ir::Values& no) {
    for (std::size_t index = 0; index < yes.size(); ++index)
      yes[index] = choose(yes[index], renamed(no[index]));
    return yes;
  }

  bool pays() const { return has_pair_ && overhead_ <= greatest_overhead; }
  const std::vector<Instruction>& code() const { return code_; }

 private:
  ValueId renamed(ValueId value) const { return twins_.contains(value) ? twins_.at(value) : value; }

  /// A Check reports its own place in the source, and a call does enough work to hide a misprediction.
  bool are_alike(const Instruction& yes, const Instruction& no) const {
    const auto type = [&](ValueId value) { return function_.values.type(value); };
    const auto same = [&](ValueId a, ValueId b) { return a == renamed(b); };
    if (yes.opcode != no.opcode || yes.condition != no.condition || yes.access != no.access ||
        yes.shape != no.shape || ir::effects(yes).raises || ir::is_call(yes.opcode))
      return false;
    if (can_run_anyway(yes) && !std::ranges::equal(yes.operands, no.operands, same)) return false;
    return std::ranges::equal(yes.operands, no.operands, {}, type, type) &&
           std::ranges::equal(yes.results, no.results, {}, type, type);
  }

  void add_pair(Instruction yes, const Instruction& no) {
    yes.operands = choose(yes.operands, no.operands);
    if (!no.results.empty()) twins_[no.result()] = yes.result();
    has_pair_ |= !can_run_anyway(yes);
    code_.push_back(std::move(yes));
  }

  void add_extra(Instruction instruction) {
    for (ValueId& operand : instruction.operands) operand = renamed(operand);
    code_.push_back(std::move(instruction));
    ++overhead_;
  }

  ValueId choose(ValueId yes, ValueId no) {
    if (yes == no) return yes;
    ValueId& chosen = selects_[{yes, no}];
    if (chosen) return chosen;
    chosen = variable_like(function_, yes);
    overhead_ += function_.values.type(yes) == Type::Float ? greatest_overhead + 1 : 1;
    code_.push_back({.opcode = Opcode::Select,
                     .results = {chosen},
                     .operands = {branch_.operands[0], branch_.operands[1], yes, no},
                     .condition = branch_.condition,
                     .location = branch_.location});
    return chosen;
  }

  Function& function_;
  const Exit& branch_;
  std::vector<Instruction> code_;
  std::map<ValueId, ValueId> twins_;  ///< from the results of the second arm to those of the first
  std::map<std::pair<ValueId, ValueId>, ValueId> selects_;
  std::size_t overhead_ = 0;
  bool has_pair_ = false;
};

bool orders_variables(const Function& function, const Exit& exit) {
  const auto is_integer_variable = [&](ValueId value) {
    return !function.values.is_constant(value) && function.values.type(value) != Type::Float;
  };
  return exit.kind == ExitKind::If && exit.condition >= Condition::Less &&
         exit.condition <= Condition::GreaterEqual && std::ranges::all_of(exit.operands, is_integer_variable);
}

bool is_straight_arm(const Block& block) {
  return block.predecessors.size() == 1 && block.phis.empty() && block.body.size() <= longest_arm &&
         (block.exit.kind == ExitKind::Jump || block.exit.kind == ExitKind::Ret);
}

bool merge_arms_of(Function& function, Label label) {
  const Exit branch = function[label].exit;
  const Label yes = branch.targets[0], no = branch.targets[1];
  if (!is_straight_arm(function[yes]) || !is_straight_arm(function[no]) ||
      function[yes].exit.targets != function[no].exit.targets)
    return false;
  Exit exit = function[yes].exit;
  Block* join = exit.kind == ExitKind::Jump ? &function[exit.targets[0]] : nullptr;
  const auto passed_on = [&](Label arm) {
    return join ? blocks::phi_arguments(*join, arm) : function[arm].exit.operands;
  };

  ArmMerger merger(function, branch);
  if (!merger.merge(function[yes].body, function[no].body)) return false;
  const ir::Values chosen = merger.choose(passed_on(yes), passed_on(no));
  if (!merger.pays()) return false;

  std::ranges::copy(merger.code(), std::back_inserter(function[label].body));
  for (const Label arm : {yes, no}) {
    if (join) blocks::remove_predecessor(*join, arm);
    function[arm] = {};
  }
  if (join)
    blocks::add_predecessor(*join, label, chosen);
  else
    exit.operands = chosen;
  function[label].exit = exit;
  return true;
}

}  // namespace

bool merge_arms(Function& function, Context&) {
  bool changed = false;
  for (const Label label : function.labels())
    if (orders_variables(function, function[label].exit)) changed |= merge_arms_of(function, label);
  if (changed) blocks::renumber(function);
  return changed;
}

}  // namespace mincc::opt
