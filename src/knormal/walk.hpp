// The parts of each kind of statement, for passes that treat most kinds alike. The visitors may change what
// they are given, if the statement is not const.
#pragma once

#include <span>

#include "knormal/tree.hpp"
#include "support/match.hpp"

namespace mincc::knormal {

/// Visits the bodies directly inside a statement. Those of a LetRec's functions are not among them.
template <class AnyStatement, class Visit>
void for_each_body(AnyStatement& statement, Visit visit) {
  if (auto* branch = boost::get<If>(&statement)) {
    visit(branch->then_body);
    visit(branch->else_body);
  } else if (auto* choice = boost::get<Switch>(&statement)) {
    for (auto& body : choice->bodies) visit(body);
  } else if (auto* join = boost::get<Join>(&statement)) {
    visit(join->body);
    for (auto& point : join->points) visit(point.body);
  } else if (auto* attempt = boost::get<Try>(&statement)) {
    visit(attempt->body);
    visit(attempt->handler);
  }
}

/// Visits the values that a statement itself reads.
template <class AnyStatement, class Visit>
void for_each_operand(AnyStatement& statement, Visit visit) {
  if (auto* instruction = boost::get<ir::Instruction>(&statement)) {
    for (auto& operand : instruction->operands) visit(operand);
  } else if (auto* branch = boost::get<If>(&statement)) {
    visit(branch->left);
    visit(branch->right);
  } else if (auto* choice = boost::get<Switch>(&statement)) {
    visit(choice->selector);
  }
}

template <class AnyExit, class Visit>
void for_each_exit_operand(AnyExit& exit, Visit visit) {
  if (auto* yield = boost::get<Yield>(&exit)) {
    for (auto& value : yield->values) visit(value);
  } else if (auto* jump = boost::get<Jump>(&exit)) {
    for (auto& argument : jump->arguments) visit(argument);
  } else if (auto* raise = boost::get<Raise>(&exit)) {
    visit(raise->exception);
  }
}

/// Visits a body and all the bodies inside it, those of its functions included, outermost first.
template <class AnyProgram, class Visit>
void for_each_nested_body(AnyProgram& program, BodyId body, Visit&& visit) {
  visit(program.bodies[body]);
  for (auto& statement : program.bodies[body].statements) {
    for_each_body(statement, [&](BodyId inner) { for_each_nested_body(program, inner, visit); });
    if (const auto* group = boost::get<LetRec>(&statement))
      for (const FunctionId function : group->functions)
        for_each_nested_body(program, program.functions[function].body, visit);
  }
}

/// Whether `body` ends in an If, a Switch or a Join, and yields just what that does.
bool ends_in_branches(const Body& body);

/// Visits the bodies whose yields are those of `body`: itself, or if it ends in a nested statement whose
/// results it yields, the like bodies of that. A call that is last in one of them is a tail call if it is in
/// `body`. The body of a Try is no such place, so a body that ends in a Try is visited itself.
template <class AnyProgram, class Visit>
void for_each_tail_body(AnyProgram& program, BodyId id, Visit&& visit) {
  auto& body = program.bodies[id];
  if (!ends_in_branches(body)) return visit(body);
  for_each_body(body.statements.back(), [&](BodyId inner) { for_each_tail_body(program, inner, visit); });
}

/// The variables that a statement binds for the rest of its body, not counting a LetRec's functions.
const ir::Values& results_of(const Statement& statement);
/// The same, of any statement but a LetRec.
ir::Values& results_to_change(Statement& statement);

inline bool yields(const Body& body) { return boost::get<Yield>(&body.exit) != nullptr; }
/// Whether `body` does nothing and yields nothing.
bool is_idle(const Body& body);

/// Whether `body` does nothing after `statement`, one of its own, but yield that statement's results.
bool is_tail(const Body& body, const Statement& statement);

/// The statement as an instruction, if it is one with this opcode.
template <class AnyStatement>
auto* as_instruction(AnyStatement& statement, ir::Opcode opcode) {
  auto* instruction = boost::get<ir::Instruction>(&statement);
  return instruction && instruction->opcode == opcode ? instruction : nullptr;
}

/// What a call passes, without the function.
inline std::span<const ir::ValueId> arguments_of(const ir::Instruction& call) {
  return {call.operands.data() + 1, call.operands.size() - 1};
}

/// Whether the arguments and the results of `call` have the types that `callee` takes and gives.
bool fits(const Program& program, const ir::Instruction& call, const Function& callee);

/// Whether a point of `join` jumps to a point of `join`, so that it may run more than once.
bool is_loop(const Join& join, const IdSet<LabelId>& loop_labels);
/// The labels to which a point of their own Join jumps.
IdSet<LabelId> find_loop_labels(const Program& program);

// ---- Making code.

/// Variables of the given types, or with the types and names of `models`.
ir::Values fresh_variables(Program& program, const ir::Types& types);
ir::Values fresh_copies(Program& program, const ir::Values& models);

/// The load and the store of field number `field`, of the class `immutable`.
ir::Instruction load_field(ir::ValueId result, ir::ValueId object, std::size_t field);
ir::Instruction store_field(ir::ValueId value, ir::ValueId object, std::size_t field);

/// The ApplyCls `results = callee(arguments)`.
ir::Instruction make_call(const ir::Values& results, ir::ValueId callee, const ir::Values& arguments,
                          Location location);
/// A body that calls `callee` and yields what it returns.
Body tail_call(Program& program, const Function& callee, const ir::Values& arguments);

}  // namespace mincc::knormal
