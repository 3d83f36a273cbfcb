#include "knormal/walk.hpp"

#include <algorithm>

namespace mincc::knormal {
namespace {

ir::Access field_access(std::size_t field) { return {static_cast<std::int32_t>(field) * ir::word_bytes}; }

/// A label is `entered` once the walk has come to the points of its Join.
void add_loop_labels(const Program& program, const Body& body, IdSet<LabelId>& entered,
                     IdSet<LabelId>& loops) {
  const auto descend = [&](BodyId inner) { add_loop_labels(program, program.bodies[inner], entered, loops); };
  for (const Statement& statement : body.statements) {
    if (const auto* join = boost::get<Join>(&statement)) {
      descend(join->body);
      for (const JoinPoint& point : join->points) entered.insert(point.label);
      for (const JoinPoint& point : join->points) descend(point.body);
    } else if (const auto* group = boost::get<LetRec>(&statement)) {
      for (const FunctionId function : group->functions) descend(program.functions[function].body);
    } else {
      for_each_body(statement, descend);
    }
  }
  if (const auto* jump = boost::get<Jump>(&body.exit); jump && entered.contains(jump->label))
    loops.insert(jump->label);
}

}  // namespace

const ir::Values& results_of(const Statement& statement) {
  static const ir::Values none;
  using Results = const ir::Values&;
  return match(
      statement, [](const ir::Instruction& instruction) -> Results { return instruction.results; },
      [](const LetRec&) -> Results { return none; },
      [](const If& branch) -> Results { return branch.results; },
      [](const Switch& choice) -> Results { return choice.results; },
      [](const Join& join) -> Results { return join.results; },
      [](const Try& attempt) -> Results { return attempt.results; });
}

ir::Values& results_to_change(Statement& statement) { return const_cast<ir::Values&>(results_of(statement)); }

bool is_idle(const Body& body) {
  return body.statements.empty() && yields(body) && boost::get<Yield>(body.exit).values.empty();
}

bool fits(const Program& program, const ir::Instruction& call, const Function& callee) {
  const auto type = [&](ir::ValueId value) { return program.values.type(value); };
  return std::ranges::equal(arguments_of(call), callee.parameters, {}, type, type) &&
         std::ranges::equal(call.results, callee.results, {}, type);
}

bool is_tail(const Body& body, const Statement& statement) {
  if (&statement != &body.statements.back()) return false;
  const auto* yield = boost::get<Yield>(&body.exit);
  return yield && yield->values == results_of(statement);
}

bool ends_in_branches(const Body& body) {
  if (body.statements.empty()) return false;
  const Statement& last = body.statements.back();
  return is_tail(body, last) &&
         (boost::get<If>(&last) || boost::get<Switch>(&last) || boost::get<Join>(&last));
}

bool is_loop(const Join& join, const IdSet<LabelId>& loop_labels) {
  return std::ranges::any_of(join.points,
                             [&](const JoinPoint& point) { return loop_labels.contains(point.label); });
}

IdSet<LabelId> find_loop_labels(const Program& program) {
  IdSet<LabelId> entered, loops;
  add_loop_labels(program, program.bodies[program.main], entered, loops);
  return loops;
}

ir::Values fresh_variables(Program& program, const ir::Types& types) {
  ir::Values variables;
  for (const ir::Type type : types) variables.push_back(program.values.variable(type));
  return variables;
}

ir::Values fresh_copies(Program& program, const ir::Values& models) {
  ir::Values variables;
  for (const ir::ValueId model : models)
    variables.push_back(program.values.variable(program.values.type(model), program.values.name(model)));
  return variables;
}

ir::Instruction load_field(ir::ValueId result, ir::ValueId object, std::size_t field) {
  return {.opcode = ir::Opcode::Ld, .results = {result}, .operands = {object}, .access = field_access(field)};
}

ir::Instruction store_field(ir::ValueId value, ir::ValueId object, std::size_t field) {
  return {.opcode = ir::Opcode::St, .operands = {value, object}, .access = field_access(field)};
}

ir::Instruction make_call(const ir::Values& results, ir::ValueId callee, const ir::Values& arguments,
                          Location location) {
  ir::Instruction call{
      .opcode = ir::Opcode::ApplyCls, .results = results, .operands = {callee}, .location = location};
  call.operands.insert(call.operands.end(), arguments.begin(), arguments.end());
  return call;
}

Body tail_call(Program& program, const Function& callee, const ir::Values& arguments) {
  const ir::Values results = fresh_variables(program, callee.results);
  return {{make_call(results, callee.self, arguments, callee.location)}, Yield{results}};
}

}  // namespace mincc::knormal
