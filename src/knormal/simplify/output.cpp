#include "knormal/simplify/output.hpp"

#include <algorithm>

#include "knormal/walk.hpp"

namespace mincc::knormal {
namespace {

/// Roughly, in machine instructions.
int size_of(const Statement& statement) {
  if (const auto* instruction = boost::get<ir::Instruction>(&statement))
    return 1 + static_cast<int>(instruction->operands.size()) / 3 + ir::is_call(instruction->opcode);
  if (const auto* choice = boost::get<Switch>(&statement)) return 1 + static_cast<int>(choice->bodies.size());
  return boost::get<LetRec>(&statement) ? 0 : 1;
}

void erase_selected(ir::Values& values, const std::function<bool(std::size_t)>& is_selected) {
  std::size_t kept = 0;
  for (std::size_t index = 0; index < values.size(); ++index)
    if (!is_selected(index)) values[kept++] = values[index];
  values.resize(kept);
}

}  // namespace

void Output::emit(Statement statement) {
  count(statement, +1);
  statements_.push_back(std::move(statement));
}

void Output::add_function(const Group& group, FunctionId function) {
  boost::get<LetRec>(statements_[group.position]).functions.push_back(function);
}

void Output::count_use(ir::ValueId value, int change) {
  Variable& variable = known_[value];
  variable.usage.uses += change;
  if (!variable.closure) return;
  Closure& closure = known_.closures[variable.closure];
  Group& group = known_.groups[closure.group];
  closure.is_recursive |= closure.state == Closure::State::Open;
  if (group.open_members == 0) group.outside_uses += change;
}

void Output::count(const Statement& statement, int change) {
  known_.closures[current].size += change * size_of(statement);
  for_each_operand(statement, [&](ir::ValueId operand) { count_use(operand, change); });
  if (const auto* call = as_instruction(statement, ir::Opcode::ApplyCls))
    known_[call->operands.front()].usage.calls += change;
}

void Output::count(const Exit& exit, int change) {
  for_each_exit_operand(exit, [&](ir::ValueId operand) { count_use(operand, change); });
}

BodyId Output::finish(std::size_t start, Exit exit) {
  count(exit, +1);
  // Going backwards, each statement is reached after all its uses, so chains of dead code go at once.
  std::vector<bool> is_kept(statements_.size() - start);
  std::size_t kept = 0;
  for (std::size_t index = statements_.size(); index-- > start;) {
    if (is_needed(statements_[index])) {
      is_kept[index - start] = true;
      ++kept;
    } else {
      count(statements_[index], -1);
    }
  }
  const BodyId id = program_.bodies.add({{}, std::move(exit)});
  std::vector<Statement>& body = program_.bodies[id].statements;
  body.reserve(kept);
  for (std::size_t index = start; index < statements_.size(); ++index)
    if (is_kept[index - start]) body.push_back(std::move(statements_[index]));
  while (statements_.size() > start) statements_.pop_back();
  return id;
}

bool Output::is_needed(Statement& statement) {
  if (auto* group = boost::get<LetRec>(&statement)) return is_needed(*group);
  const auto is_used = [&](ir::ValueId result) { return known_[result].usage.uses > 0; };
  if (const auto* instruction = boost::get<ir::Instruction>(&statement))
    return std::ranges::any_of(instruction->results, is_used) || ir::effects(*instruction).observable();

  const ir::Values& results = results_of(statement);
  if (!std::ranges::all_of(results, is_used))
    drop_results(statement, [&](std::size_t index) { return !is_used(results[index]); });
  bool does_something = false;
  for_each_body(statement, [&](BodyId body) { does_something |= !is_idle(program_.bodies[body]); });
  return does_something;
}

bool Output::is_needed(LetRec& group) {
  if (group.functions.empty()) return false;
  const ClosureId first = known_[program_.functions[group.functions.front()].self].closure;
  const bool is_group_dead = known_.groups[known_.closures[first].group].outside_uses == 0;
  std::erase_if(group.functions, [&](FunctionId id) {
    const Function& function = program_.functions[id];
    const Variable self = known_[function.self];
    if (!is_group_dead && self.usage.uses > 0) {
      left_work |= current != main_closure && self.usage.is_called_once() &&
                   !known_.closures[self.closure].is_called_once;
      return false;
    }
    discard(function.body);
    return true;
  });
  return !group.functions.empty();
}

void Output::discard(BodyId body) {
  for_each_nested_body(program_, body, [&](const Body& each) {
    for (const Statement& statement : each.statements) count(statement, -1);
    count(each.exit, -1);
  });
}

void Output::drop_results(Statement& statement, const std::function<bool(std::size_t)>& is_dropped) {
  for_each_body(statement, [&](BodyId id) {
    Exit& exit = program_.bodies[id].exit;
    if (auto* yield = boost::get<Yield>(&exit)) {
      count(exit, -1);
      erase_selected(yield->values, is_dropped);
      count(exit, +1);
    }
  });
  erase_selected(results_to_change(statement), is_dropped);
}

}  // namespace mincc::knormal
