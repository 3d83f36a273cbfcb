// The simplifier copies the program from the top, under new names, and uses what it has learnt on the way:
// it inlines calls, folds constants, reads fields of known objects, decides branches and drops dead code.
//
//     let rec twice(f, x): y = f(x); yield f(y)
//     let rec next(n): yield Add n, 1              becomes      r = 7, and all the rest is gone
//     r = twice(next, 5)
//
// Inlining is nothing but copying the function's body with its parameters bound to the arguments. A function
// with one call is copied only there. Any other is simplified once where it stands, and that smaller version
// is what cost.cpp judges and what calls copy. So a round takes time in proportion to the code that it reads
// and writes, and fuel keeps the second in proportion to the first.
#include <algorithm>

#include "ir/fold.hpp"
#include "knormal/passes.hpp"
#include "knormal/simplify/simplifier.hpp"
#include "knormal/static_data.hpp"
#include "knormal/walk.hpp"

namespace mincc::knormal {

using ir::Opcode;
using ir::ValueId;

constexpr int most_rounds = 2;
constexpr std::int64_t fuel_to_start = 6000, fuel_per_statement = 3;

void simplify(Program& program, Remarks* remarks) {
  for (int round = 0; round < most_rounds; ++round)
    if (!Simplifier(program, remarks).run()) return;
}

Simplifier::Simplifier(Program& program, Remarks* remarks)
    : program_(program), remarks_(remarks), loop_labels_(find_loop_labels(program)) {
  const Census census = take_census(program);
  known_.variables = IdVector<ValueId, Variable>(program.values.size() + 2 * census.size);
  for (const ValueId value : census.usage.ids()) known_[value].usage = census.usage[value];
  known_.closures.add({.state = Closure::State::Open, .has_user_code = true});
  fuel_ = fuel_to_start + fuel_per_statement * static_cast<std::int64_t>(census.size);
}

bool Simplifier::run() {
  const IdRange<BodyId> originals = program_.bodies.ids();
  Exit exit = copy_statements(program_.main);
  if (program_.uncaught) {
    const ValueId uncaught = read(program_.functions[program_.uncaught].self);
    output_.count_use(uncaught, +1);
    program_.uncaught = known_.closures[known_[uncaught].closure].function;
  }
  program_.main = output_.finish(0, std::move(exit));
  for (const BodyId body : originals) program_.bodies[body].statements = std::vector<Statement>();
  return output_.left_work;
}

ValueId Simplifier::read(ValueId value) {
  const ValueId replacement = known_[value].replacement;
  return replacement ? replacement : value;
}

ir::Values Simplifier::read(const ir::Values& values) {
  ir::Values replacements;
  for (const ValueId value : values) replacements.push_back(read(value));
  return replacements;
}

ir::Values Simplifier::rename(const ir::Values& variables) {
  ir::Values copies = fresh_copies(program_, variables);
  bind(variables, {copies.data(), copies.size()});
  return copies;
}

void Simplifier::bind(const ir::Values& variables, std::span<const ValueId> values) {
  for (std::size_t index = 0; index < variables.size(); ++index) {
    known_[variables[index]].replacement = values[index];
    if (program_.values.name(values[index]).empty() && !program_.values.is_constant(values[index]))
      program_.values.set_name(values[index], program_.values.name(variables[index]));
  }
}

Exit Simplifier::copy_statements(BodyId id) {
  const Body& body = program_.bodies[id];
  for (const Statement& statement : body.statements) {
    Ending ending = boost::apply_visitor([&](const auto& each) { return copy(each); }, statement);
    if (ending) return std::move(*ending);
  }
  return copy_exit(body.exit);
}

Exit Simplifier::copy_exit(const Exit& exit) {
  return match(
      exit, [&](const Yield& yield) -> Exit { return Yield{read(yield.values)}; },
      [&](const Jump& jump) -> Exit {
        ++labels_[jump.label].jumps;
        return Jump{labels_[jump.label].replacement, read(jump.arguments)};
      },
      [&](const Raise& raise) -> Exit {
        return Raise{read(raise.exception), raise.is_reraise, locate(raise.location)};
      },
      [](const Unreachable&) -> Exit { return Unreachable{}; });
}

BodyId Simplifier::copy_body(BodyId body) {
  const std::size_t start = output_.position();
  return output_.finish(start, copy_statements(body));
}

/// For a body that was copied straight into the one around it: what it yields is its statement's `results`.
Simplifier::Ending Simplifier::continue_with(Exit exit, const ir::Values& results) {
  const auto* yield = boost::get<Yield>(&exit);
  if (!yield) return exit;
  bind(results, {yield->values.data(), yield->values.size()});
  return {};
}

Simplifier::Ending Simplifier::copy(const ir::Instruction& original) {
  ir::Instruction instruction = original;
  for (ValueId& operand : instruction.operands) operand = read(operand);
  instruction.location = locate(original.location);
  const ir::Values& operands = instruction.operands;

  if (instruction.opcode == Opcode::ApplyCls) {
    if (const ClosureId callee = known_[operands.front()].closure; callee) {
      // Code that can never run may take a closure from the wrong constructor, and call it with other types.
      if (!fits(program_, instruction, program_.functions[known_.closures[callee].function]))
        return Unreachable{};
      if (should_inline(callee, instruction)) return inline_call(callee, instruction, original.results);
      pass_on_interest(callee, instruction);
    }
  } else if (instruction.opcode == Opcode::Check) {
    if (const auto passes = decide(instruction.condition, operands[0], operands[1]))
      return *passes ? Ending() : Raise{operands[2], false, instruction.location};
  } else if (const ValueId result = known_result(instruction)) {
    bind(original.results, {&result, 1});
    return {};
  }
  instruction.results = rename(original.results);
  learn(instruction);
  output_.emit(std::move(instruction));
  return {};
}

ValueId Simplifier::known_result(const ir::Instruction& instruction) {
  ir::ValueTable& values = program_.values;
  const Opcode opcode = instruction.opcode;
  if (opcode == Opcode::TupleAlloc) return make_constant_object(program_, instruction);
  if (opcode == Opcode::Tag || opcode == Opcode::Ld) {
    if (const ObjectId id = known_[instruction.operands.front()].object) {
      const Object& object = known_.objects[id];
      if (opcode == Opcode::Tag) return values.integer(object.shape.tag);
      const std::size_t field = instruction.access.offset / ir::word_bytes;
      const bool is_fixed = instruction.access.alias == ir::immutable && instruction.access.scale == 0 &&
                            (object.is_array || object.shape.mutability != ir::Mutability::Open);
      // Code that can never run may read a field that its object lacks.
      if (is_fixed && field < object.fields.size() &&
          values.type(object.fields[field]) == values.type(instruction.result()))
        return object.fields[field];
    }
  }
  return ir::fold(instruction, values, program_.symbols);
}

std::optional<bool> Simplifier::decide(ir::Condition condition, ValueId left, ValueId right) {
  const auto is_new_object = [&](ValueId value) { return known_[value].object || known_[value].closure; };
  if (is_new_object(left) && program_.values.is_constant(right)) return condition == ir::Condition::NotEqual;
  return ir::decide(condition, left, right, program_.values);
}

void Simplifier::learn(const ir::Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  if (opcode == Opcode::TupleAlloc || opcode == Opcode::ArrayAlloc)
    known_[instruction.result()].object =
        known_.objects.add({instruction.shape, instruction.operands, opcode == Opcode::ArrayAlloc});
  if (opcode == Opcode::ApplyCls) known_[instruction.operands.front()].interest.is_called = true;
  if (opcode == Opcode::Tag || (opcode == Opcode::Ld && instruction.access.alias == ir::immutable))
    known_[instruction.operands.front()].interest.is_inspected = true;
}

}  // namespace mincc::knormal
