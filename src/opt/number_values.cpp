// Value numbering: an instruction that is sure to yield what is already at hand is replaced by that. This
// folds constants, shares common subexpressions, drops loads of what was just loaded or stored, and settles
// tests that earlier tests decide.
//
//     a = Add x, 1;  St a, [p];  b = Add x, 1;  c = Ld [p];  d = Sub b, c     becomes     ...;  d = 0
//
// One walk down the dominator tree. An edge that cannot be taken is cut at once, so that the Phis further on
// have less to choose from. Cutting edges only adds dominance, so the tree stays true.
#include <utility>

#include "ir/fold.hpp"
#include "opt/algebra.hpp"
#include "opt/known_memory.hpp"
#include "opt/loop_form.hpp"
#include "opt/passes.hpp"
#include "opt/scoped_table.hpp"

namespace mincc::opt {
namespace {

/// Instructions are the same expression if they differ only in the names of their results.
struct Expression {
  const Instruction* instruction;
  Type type;
  Label block;  ///< of a Phi

  std::uint64_t hash() const {
    std::uint64_t sum = 0;
    const bool commutes = ir::is_commutative(instruction->opcode);
    for (const ValueId operand : instruction->operands)
      sum = (commutes ? sum : sum * 8191) + operand.index * std::uint64_t{operand.index + 7};
    return (sum * 31 + block.index + instruction->access.offset) * 64 + static_cast<int>(instruction->opcode);
  }

  friend bool operator==(const Expression& left, const Expression& right) {
    const Instruction &a = *left.instruction, &b = *right.instruction;
    if (a.opcode != b.opcode || left.type != right.type || left.block != right.block ||
        a.condition != b.condition || a.access != b.access)
      return false;
    return a.operands == b.operands ||
           (ir::is_commutative(a.opcode) && a.operands[0] == b.operands[1] && a.operands[1] == b.operands[0]);
  }
};

class ValueNumbering {
 public:
  ValueNumbering(Function& function, const Context& context)
      : function_(function),
        context_(context),
        dominators_(function),
        definitions_(function),
        aliasing_(function),
        algebra_(function, definitions_, context),
        expressions_(dominators_, function.values.size()),
        orderings_(dominators_, function.values.size() / 2),
        memory_after_(function.blocks.size()) {
    if (!blocks::has_cycle(function)) return;
    loops_.emplace(function, dominators_);
    loop_writes_ = loop_writes(function, *loops_, context);
  }

  bool run() {
    for (const Label label : dominators_.preorder()) visit_block(label);
    if (!changed_) return false;
    blocks::remove_erased(function_);
    // The operands that come round a loop were seen before they were replaced.
    for (Block& block : function_.blocks)
      for (Instruction& phi : block.phis) substitution_.apply(phi.operands);
    if (cut_edges_) blocks::renumber(function_);
    return true;
  }

 private:
  void visit_block(Label label) {
    Block& block = function_[label];
    Labels ways_in;
    for (const Label predecessor : block.predecessors)
      if (!dominators_.dominates(label, predecessor)) ways_in.push_back(predecessor);
    if (label != entry && ways_in.empty()) return cut_off(label);
    expressions_.enter(label);
    orderings_.enter(label);
    if (ways_in.size() == 1)
      if (const auto test = test_on_edge(function_, ways_in[0], label)) assume(*test);
    memory_ = memory_before(label);

    for (Instruction& phi : block.phis) visit_phi(phi, label);
    for (Instruction& instruction : block.body) visit(instruction, block);
    substitution_.apply(block.exit.operands);
    if (block.exit.kind == ExitKind::If) set_test(block.exit, simplified(test_of(block.exit)));
    if (const Label target = settled_target(function_, block.exit)) {
      blocks::keep_only_edge(function_, label, target);
      changed_ = cut_edges_ = true;
    }
    if (!block.exit.targets.empty()) memory_after_[label] = std::move(memory_);
  }

  void cut_off(Label unreachable) {
    for (const Label target : std::exchange(function_[unreachable].exit, {}).targets)
      blocks::remove_predecessor(function_[target], unreachable);
  }

  void visit_phi(Instruction& phi, Label label) {
    substitution_.apply(phi.operands);
    if (const ValueId only = only_operand(phi, substitution_)) return replace(phi, only);
    share(phi, label);
  }

  void visit(Instruction& instruction, const Block& block) {
    const bool ends_block = block.ends_in_call() && &instruction == &block.body.back();
    substitution_.apply(instruction.operands);
    if (ir::has_condition(instruction.opcode)) set_test(instruction, simplified(test_of(instruction)));
    changed_ |= algebra_.simplify(instruction, ends_block && block.exit.kind == ExitKind::TailCall);
    if (!ir::is_call(instruction.opcode) && instruction.opcode != Opcode::Opaque)
      if (const ValueId known = ir::fold(instruction, function_.values, context_.program.symbols))
        return replace(instruction, known);

    const ir::Effects effects = ir::effects(instruction);
    if (instruction.opcode == Opcode::Check) return visit_check(instruction);
    if (is_store(instruction)) return visit_store(instruction);
    // The address of a global is a constant, so loading it again is cheaper than saving it over a call.
    if (is_load(instruction) && (effects.reads || function_.values.is_constant(instruction.operands[0])))
      return visit_load(instruction);
    if (effects.writes) return visit_effect(instruction, ends_block);
    if (!effects.collects && !instruction.results.empty()) share(instruction);
  }

  void replace(Instruction& instruction, ValueId value) {
    substitution_.replace(instruction.result(), value);
    remove(instruction);
  }

  void remove(Instruction& instruction) {
    blocks::erase(instruction);
    changed_ = true;
  }

  /// Replaces an instruction by an earlier one that is the same, or else offers it to later ones.
  void share(Instruction& instruction, Label phi_block = {}) {
    const Expression expression{&instruction, function_.values.type(instruction.result()), phi_block};
    if (const ValueId* earlier = expressions_.find(expression))
      replace(instruction, *earlier);
    else
      expressions_.insert(expression, instruction.result());
  }

  // ---- Tests

  static Test in_order(const Test& test) { return test.left < test.right ? test : swapped(test); }

  Orderings possible_orderings(const Test& ordered) const {
    const Orderings* known = orderings_.find({ordered.left, ordered.right});
    return known ? *known : all_orderings(function_.values.type(ordered.left));
  }

  void assume(const Test& test) {
    const Test ordered = in_order(test);
    orderings_.insert(
        {ordered.left, ordered.right},
        possible_orderings(ordered) & orderings_of(ordered.condition, function_.values.type(test.left)));
  }

  std::optional<bool> outcome(const Test& test) const {
    if (const auto holds = ir::decide(test.condition, test.left, test.right, function_.values)) return holds;
    if (is_new_object(definitions_, test.left) && function_.values.is_constant(test.right))
      return test.condition == Condition::NotEqual;
    const Test ordered = in_order(test);
    return settle(ordered.condition, function_.values.type(test.left), possible_orderings(ordered));
  }

  Test simplified(const Test& original) {
    Test test = algebra_.simplify(original);
    if (const auto holds = outcome(test)) test = constant_test(function_, *holds);
    changed_ |= test != original;
    return test;
  }

  void visit_check(Instruction& check) {
    if (test_of(check) == constant_test(function_, true)) return remove(check);
    assume(test_of(check));
  }

  // ---- Memory

  KnownMemory memory_before(Label label) const {
    std::optional<KnownMemory> known;
    for (const Label predecessor : function_[label].predecessors) {
      if (predecessor >= label) {
        if (!dominators_.dominates(label, predecessor)) return {};
      } else if (known) {
        known->intersect(memory_after_[predecessor]);
      } else {
        known = memory_after_[predecessor];
      }
    }
    if (!known) return {};
    if (loops_ && loops_->is_header(label)) {
      const AliasSet& written = loop_writes_[loops_->innermost(label)];
      known->forget_if([&](const Place& place) { return written.contains(place.access.alias); });
    }
    return std::move(*known);
  }

  void visit_load(Instruction& load) {
    const Place place = place_of(function_, load);
    if (const ValueId known = memory_.find(place)) return replace(load, known);
    memory_.learn(place, load.result());
  }

  void visit_store(Instruction& store) {
    const Place place = place_of(function_, store);
    if (memory_.find(place) == store.operands[0]) return remove(store);
    memory_.forget_if([&](const Place& other) { return aliasing_.may_overlap(place, other); });
    // A byte store keeps only part of its operand.
    if (store.opcode == Opcode::St) memory_.learn(place, store.operands[0]);
  }

  void visit_effect(Instruction& instruction, bool ends_block) {
    const Behaviour behaviour = context_.behaviour(function_, instruction);
    // `main` sets the globals, and learns more by keeping what it stored than it saves by loading it again.
    const bool drops_globals = ir::is_call(instruction.opcode) && function_.symbol != context_.program.main;
    memory_.forget_if([&](const Place& place) {
      return behaviour.writes.contains(place.access.alias) ||
             (drops_globals && function_.values.is_constant(place.base));
    });
    // A function of its arguments alone gives the same number again. A pointer might be to a new object.
    if (behaviour.reads.empty() && behaviour.writes.empty() && !behaviour.does_input_or_output &&
        !ends_block && instruction.results.size() == 1 &&
        function_.values.type(instruction.result()) != Type::Ptr)
      share(instruction);
  }

  Function& function_;
  const Context& context_;
  const blocks::Dominators dominators_;
  const blocks::Definitions definitions_;
  const Aliasing aliasing_;
  std::optional<blocks::Loops> loops_;
  IdVector<LoopId, AliasSet> loop_writes_;
  Algebra algebra_;
  ScopedTable<Expression, ValueId> expressions_;
  ScopedTable<ValuePair, Orderings> orderings_;
  KnownMemory memory_;
  IdVector<Label, KnownMemory> memory_after_;
  blocks::Substitution substitution_;
  bool changed_ = false, cut_edges_ = false;
};

}  // namespace

bool number_values(Function& function, Context& context) { return ValueNumbering(function, context).run(); }

}  // namespace mincc::opt
