// Accumulators: a recursive call whose result is only added to, or only multiplied, becomes a jump. Integer
// sums and products wrap, so the order in which they are taken does not matter. That is not so of floats.
//
//     f n = if n < 1 then 0 else n + f (n - 1)
//     becomes     f n = loop n 0    where    loop n sum = if n < 1 then sum + 0 else loop (n - 1) (sum + n)
//
// A recursion without a base case must still end in a message. So unless the loop is sure to end, it counts
// its turns, and gives up where the stack would have.
#include "opt/loop_form.hpp"
#include "opt/passes.hpp"
#include "opt/self_calls.hpp"

namespace mincc::opt {
namespace {

/// The frames of 8 bytes that the runtime's stack can hold.
constexpr std::int64_t deepest_recursion = std::int64_t{1} << 27;

/// A block that makes a recursive call, and returns its result combined with other values.
struct Recursion {
  Label block;
  std::size_t call;
  Opcode operation;
};

/// Add or Mul, if `step` combines `carried` with something else in that way.
std::optional<Opcode> operation_on(ValueId carried, const Instruction& step) {
  if (std::ranges::count(step.operands, carried) != 1) return {};
  if (step.opcode == Opcode::Add || step.opcode == Opcode::Mul) return step.opcode;
  if (step.opcode == Opcode::Sub && step.operands[0] == carried) return Opcode::Add;
  return {};
}

std::optional<Recursion> find_site(const Function& function, Label label, const Context& context) {
  const std::vector<Instruction>& body = function[label].body;
  if (function[label].exit.kind != ExitKind::Ret) return {};
  // What follows the call will run before it, so the call is the last thing with an effect.
  const auto call = std::find_if(body.rbegin(), body.rend(),
                                 [](const Instruction& each) { return ir::effects(each).observable(); });
  if (call == body.rend() || !is_self_call(function, *call)) return {};

  const bool call_writes = !context.behaviour(function, *call).writes.empty();
  ir::Values chain{call->result()};
  std::optional<Opcode> operation;
  for (auto step = call.base(); step != body.end(); ++step) {
    if (call_writes && ir::effects(*step).reads) return {};
    const auto is_in_chain = [&](ValueId value) { return std::ranges::count(chain, value) != 0; };
    const auto links = std::ranges::count_if(step->operands, is_in_chain);
    if (links == 0) continue;
    const auto applied = operation_on(chain.back(), *step);
    if (links != 1 || !applied || operation.value_or(*applied) != applied) return {};
    operation = applied;
    chain.push_back(step->result());
  }
  if (!operation || function[label].exit.operands[0] != chain.back()) return {};
  return Recursion{label, static_cast<std::size_t>(body.rend() - call - 1), *operation};
}

/// Whether the call steps a parameter towards a constant bound, which the function tests first of all.
bool is_sure_to_end(const Function& function, const blocks::Definitions& definitions, const Recursion& site) {
  const auto test = test_on_entry(function, site.block);
  if (!test || function[site.block].predecessors[0] != entry) return false;
  const auto parameter = std::ranges::find(function.parameters, test->left);
  if (parameter == function.parameters.end()) return false;
  const ValueId next =
      function[site.block].body[site.call].operands[1 + parameter - function.parameters.begin()];
  const Instruction* sum = definitions.made_by(Opcode::Add, next);
  if (!sum || sum->operands[0] != *parameter) return false;
  const auto step = integer_value(function, sum->operands[1]), bound = integer_value(function, test->right);
  // Small numbers, so that the step cannot wrap past the bound.
  if (!step || !bound || *step != std::int32_t(*step) || *bound != std::int32_t(*bound)) return false;
  using enum Condition;
  return *step < 0 ? test->condition == Greater || test->condition == GreaterEqual
                   : *step > 0 && (test->condition == Less || test->condition == LessEqual);
}

ValueId add_phi(Function& function, Label start, Name name, std::int64_t first) {
  const ValueId result = function.values.variable(Type::Int, name);
  function[start].phis.push_back({Opcode::Phi, {result}, {function.values.integer(first)}});
  return result;
}

/// Ends `label` with a test of the frames that are left, and returns the block that goes on.
Label count_depth(Function& function, Label label, ValueId frames_left, Context& context) {
  const Label overflow = blocks::add_block(function), deeper = blocks::add_block(function);
  const ValueId report =
      function.values.constant(ir::Constant::address(context.foreign("mincc_stack_overflow")));
  function[overflow].body.push_back(
      {.opcode = Opcode::ApplyC, .operands = {report}, .access = {.alias = ir::AliasClass(1)}});
  blocks::set_exit(function, label,
                   Exit::branch(Condition::Equal, frames_left, function.values.integer(0), overflow, deeper));
  return deeper;
}

void make_loop(Function& function, const std::vector<Recursion>& sites, bool counts_depth, Context& context) {
  const Opcode operation = sites.front().operation;
  const Label start = make_parameters_phis(function);
  const ValueId total = add_phi(function, start, Name("total"), operation == Opcode::Add ? 0 : 1);
  const ValueId frames =
      counts_depth ? add_phi(function, start, Name("frames"), deepest_recursion) : ValueId();

  blocks::Substitution substitution;
  for (const Recursion& site : sites) {
    Label label = site.block == entry ? start : site.block;
    std::vector<Instruction>& body = function[label].body;
    ir::Values arguments(body[site.call].operands.begin() + 1, body[site.call].operands.end());
    arguments.push_back(function[label].exit.operands[0]);
    substitution.replace(body[site.call].result(), total);
    body.erase(body.begin() + site.call);
    if (counts_depth) {
      arguments.push_back(
          blocks::append(function, label, Opcode::Add, Type::Int, {frames, function.values.integer(-1)}));
      label = count_depth(function, label, arguments.back(), context);
    }
    function[label].exit = Exit::jump(start);
    blocks::add_predecessor(function[start], label, arguments);
  }
  for (const Label label : function.labels())
    if (ir::Values& returned = function[label].exit.operands; function[label].exit.kind == ExitKind::Ret)
      returned = {blocks::append(function, label, operation, Type::Int, {total, returned[0]})};
  substitution.apply(function);
  blocks::renumber(function);
}

}  // namespace

bool accumulate_calls(Function& function, Context& context) {
  // A tail call would have to come back for the total, and so would take stack.
  const auto is_tail_call = [](const Block& block) { return block.exit.kind == ExitKind::TailCall; };
  if (function.results != ir::Types{Type::Int} || std::ranges::any_of(function.blocks, is_tail_call))
    return false;

  std::vector<Recursion> sites;
  for (const Label label : function.labels())
    if (const auto site = find_site(function, label, context))
      if (sites.empty() || site->operation == sites.front().operation) sites.push_back(*site);
  if (sites.empty()) return false;

  const bool ends =
      sites.size() == 1 && is_sure_to_end(function, blocks::Definitions(function), sites.front());
  make_loop(function, sites, !ends, context);
  return true;
}

}  // namespace mincc::opt
