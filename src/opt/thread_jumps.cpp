// Jump threading: when the way into a block decides the test at its end, that way gets a copy of the block
// without the test. This removes the booleans of `&&` and `||`, and the tag of a variant that is built and
// at once matched.
//
//     a: Jump c;   b: Jump c;   c: tag = Phi a: 0, b: 1;  If Equal tag, 0 then d else e
//     becomes     a: Jump d;   b: Jump e
//
// Only small blocks are copied. A round takes linear time, and may expose work for the next.
#include <boost/range/adaptor/reversed.hpp>
#include <map>
#include <utility>

#include "blocks/restore_ssa.hpp"
#include "ir/fold.hpp"
#include "opt/memory.hpp"
#include "opt/orderings.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

constexpr std::size_t largest_copy = 10, most_paths = 1024;
constexpr int most_sweeps = 5;

struct Thread {
  Label block;
  Label target;  ///< none if the copy keeps its test, which can then be fused with a comparison
  Labels sources;
};

/// Works out where a block leads when it is entered from one predecessor.
class Predictor {
 public:
  Predictor(Function& function, const blocks::Definitions& definitions, const Context& context, Label label,
            std::size_t way_in)
      : function_(function), definitions_(definitions), context_(context), label_(label), way_in_(way_in) {}

  Label target() {
    const Exit& exit = function_[label_].exit;
    const ValueId left = evaluate(exit.operands[0]);
    if (exit.kind == ExitKind::Switch) return left ? switch_target(function_, exit, left) : Label();
    const auto holds = outcome({exit.condition, left, evaluate(exit.operands[1])});
    return holds ? exit.targets[*holds ? 0 : 1] : Label();
  }

  /// Whether the block only tests a boolean that this predecessor has just computed.
  bool tests_comparison() {
    const Block& block = function_[label_];
    if (!block.body.empty() || block.exit.kind != ExitKind::If) return false;
    const ValueId tested = evaluate(block.exit.operands[0]);
    return tested && tested != block.exit.operands[0] && definitions_.made_by(Opcode::Comp, tested) &&
           function_.values.is_constant(block.exit.operands[1]);
  }

 private:
  /// A value of the block in terms of those at the end of the predecessor, or else none.
  ValueId evaluate(ValueId value, int depth = 0) {
    constexpr int deepest = 3;
    if (definitions_.block(value) != label_) return value;
    const Instruction& definition = *definitions_.instruction(value);
    if (definition.opcode == Opcode::Phi) return definition.operands[way_in_];
    const ir::Effects effects = ir::effects(definition);
    if (depth == deepest || effects.reads || effects.collects || ir::is_call(definition.opcode)) return {};
    Instruction instance = definition;
    for (ValueId& operand : instance.operands)
      if (!(operand = evaluate(operand, depth + 1))) return {};
    const Instruction* object = definitions_.made_by(Opcode::TupleAlloc, instance.operands[0]);
    if (instance.opcode == Opcode::Tag && object)
      return tag_value(function_, function_.values.type(value), object->shape.tag);
    return ir::fold(instance, function_.values, context_.program.symbols);
  }

  std::optional<bool> outcome(const Test& test) const {
    if (!test.left || !test.right) return {};
    if (const auto holds = ir::decide(test.condition, test.left, test.right, function_.values)) return holds;
    if (is_new_object(definitions_, test.left) && function_.values.is_constant(test.right))
      return test.condition == Condition::NotEqual;

    // The tests passed on the last few edges may settle it.
    constexpr int edges_back = 3;
    const Type type = function_.values.type(test.left);
    Orderings possible = all_orderings(type);
    Label from = function_[label_].predecessors[way_in_], to = label_;
    for (int step = 0; step < edges_back; ++step) {
      if (const auto passed = test_on_edge(function_, from, to))
        for (const Test& known : {*passed, swapped(*passed)})
          if (known.left == test.left && known.right == test.right)
            possible &= orderings_of(known.condition, type);
      if (function_[from].predecessors.size() != 1) break;
      to = std::exchange(from, function_[from].predecessors[0]);
    }
    return settle(test.condition, type, possible);
  }

  Function& function_;
  const blocks::Definitions& definitions_;
  const Context& context_;
  const Label label_;
  const std::size_t way_in_;
};

bool is_candidate(const Block& block) {
  return block.predecessors.size() > 1 &&
         (block.exit.kind == ExitKind::If || block.exit.kind == ExitKind::Switch) &&
         block.body.size() <= largest_copy &&
         block.predecessors.size() * block.exit.targets.size() <= most_paths;
}

/// The threads through one block, with one copy for all the predecessors that lead to the same target.
void find_threads(Function& function, const blocks::Definitions& definitions, const Context& context,
                  Label label, std::vector<Thread>& threads) {
  const Labels& predecessors = function[label].predecessors;
  // Going round a loop's header would give the loop a second way in.
  if (*std::ranges::max_element(predecessors) >= label) return;
  std::map<Label, Labels> sources_by_target;
  for (std::size_t index = 0; index < predecessors.size(); ++index) {
    Predictor predictor(function, definitions, context, label, index);
    if (const Label target = predictor.target())
      sources_by_target[target].push_back(predecessors[index]);
    else if (predictor.tests_comparison())
      threads.push_back({label, {}, {predecessors[index]}});
  }
  for (auto& [target, sources] : sources_by_target) threads.push_back({label, target, std::move(sources)});
}

bool thread_once(Function& function, const Context& context) {
  if (std::ranges::none_of(function.blocks, is_candidate)) return false;
  const blocks::Definitions definitions(function);
  std::vector<Thread> threads;
  for (const Label label : function.labels())
    if (is_candidate(function[label])) find_threads(function, definitions, context, label, threads);
  if (threads.empty()) return false;

  // Later blocks first, so that a block is copied with the edges that were already threaded out of it.
  std::map<std::pair<Label, Label>, Label> moved_edges;
  for (const Thread& thread : boost::adaptors::reverse(threads)) {
    const Label copy = blocks::copy_region(function, {thread.block}, thread.sources);
    for (const Label source : thread.sources) moved_edges[{source, thread.block}] = copy;
    if (!thread.target) continue;
    const auto moved = moved_edges.find({thread.block, thread.target});
    blocks::keep_only_edge(function, copy, moved == moved_edges.end() ? thread.target : moved->second);
  }
  blocks::restore_ssa(function);
  return true;
}

}  // namespace

bool thread_jumps(Function& function, Context& context) {
  int rounds = 0;
  for (; rounds < most_sweeps && thread_once(function, context); ++rounds)
    simplify_branches(function, context);
  return rounds > 0;
}

}  // namespace mincc::opt
