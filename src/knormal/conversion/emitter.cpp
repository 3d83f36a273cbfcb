#include "knormal/conversion/emitter.hpp"

#include <utility>

namespace mincc::knormal {

void Emitter::add(Statement statement) {
  if (!exit_) statements_.push_back(std::move(statement));
}

void Emitter::end(Exit exit) {
  if (!exit_) exit_ = std::move(exit);
}

void Emitter::perform(ir::Instruction instruction) {
  instruction.location = location;
  add(std::move(instruction));
}

ir::ValueId Emitter::compute(ir::Type type, ir::Instruction instruction) {
  const ir::ValueId result = program.values.variable(type);
  instruction.results = {result};
  perform(std::move(instruction));
  return result;
}

ir::ValueId Emitter::compute(ir::Type type, ir::Opcode opcode, ir::Values operands) {
  return compute(type, {.opcode = opcode, .operands = std::move(operands)});
}

BodyId Emitter::body(const Contents& contents) {
  auto outer_statements = std::exchange(statements_, {});
  auto outer_exit = std::exchange(exit_, std::nullopt);
  Yield yield{contents()};
  Exit exit = std::exchange(exit_, std::move(outer_exit)).value_or(std::move(yield));
  return program.bodies.add({std::exchange(statements_, std::move(outer_statements)), std::move(exit)});
}

ir::Values Emitter::branch(const ir::Types& results, ir::Condition condition, ir::ValueId left,
                           ir::ValueId right, const Contents& then_contents, const Contents& else_contents) {
  ir::Values values = variables(results);
  add(If{values, condition, left, right, body(then_contents), body(else_contents), location});
  return values;
}

ir::Values Emitter::variables(const ir::Types& types, Name name) {
  ir::Values values;
  for (const ir::Type slot : types) values.push_back(program.values.variable(slot, name));
  return values;
}

ir::Values Emitter::zeros(const ir::Types& types) {
  ir::Values values;
  for (const ir::Type slot : types) values.push_back(number(slot, 0));
  return values;
}

ir::ValueId Emitter::address(ir::Symbol symbol) {
  return program.values.constant(ir::Constant::address(program.symbols.add(std::move(symbol))));
}

}  // namespace mincc::knormal
