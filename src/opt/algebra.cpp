#include "opt/algebra.hpp"

#include <cmath>

#include "ir/fold.hpp"
#include "opt/memory.hpp"

namespace mincc::opt {
namespace {

bool become(Instruction& instruction, Opcode opcode, ir::Values operands) {
  instruction = {.opcode = opcode,
                 .results = instruction.results,
                 .operands = std::move(operands),
                 .location = instruction.location};
  return true;
}

/// Returns false, and changes nothing, if `value` is none.
bool become(Instruction& instruction, ValueId value) {
  return value && become(instruction, Opcode::Mov, {value});
}

bool fits_offset(std::int64_t number) { return number > -(1 << 24) && number < 1 << 24; }

}  // namespace

ValueId Algebra::integer(Type type, std::uint64_t bits) {
  return function_.values.constant(
      {type, type == Type::Int ? ir::wrap_int(bits) : static_cast<std::int64_t>(bits)});
}

std::optional<Algebra::Sum> Algebra::as_sum(ValueId value) const {
  const Instruction* sum = definitions_.made_by(Opcode::Add, value);
  const auto constant = sum ? integer_value(function_, sum->operands[1]) : std::nullopt;
  return constant ? std::optional(Sum{sum->operands[0], *constant}) : std::nullopt;
}

bool Algebra::simplify(Instruction& instruction, bool is_tail_call) {
  ir::Values& operands = instruction.operands;
  const auto is_constant = [&](ValueId value) { return function_.values.is_constant(value); };
  if (ir::is_commutative(instruction.opcode) && is_constant(operands[0])) std::swap(operands[0], operands[1]);
  switch (instruction.opcode) {
    using enum Opcode;
    case Add:
    case Mul:
    case And:
    case Or:
    case Xor: return simplify_arithmetic(instruction);
    case Sub: return simplify_subtraction(instruction);
    case FMul:
    case FDiv: return simplify_float(instruction);
    case Select: return simplify_select(instruction);
    case ApplyCls: return call_directly(instruction, is_tail_call);
    case Neg:
    case FNeg:
    case ToInt: {
      const Instruction* inverse =
          definitions_.made_by(instruction.opcode == ToInt ? ToWord : instruction.opcode, operands[0]);
      return inverse && become(instruction, inverse->operands[0]);
    }
    case Tag: {
      const Instruction* object = definitions_.made_by(TupleAlloc, operands[0]);
      return object && become(instruction, tag_value(function_, function_.values.type(instruction.result()),
                                                     object->shape.tag));
    }
    case Ld:
      if (instruction.access.alias == ir::immutable && instruction.access.scale == 0)
        return become(instruction, known_field(operands[0], instruction.access.offset,
                                               function_.values.type(instruction.result())));
      return simplify_address(instruction);
    default: return ir::has_address(instruction.opcode) && simplify_address(instruction);
  }
}

/// `(x + 1) + 2` is `x + 3`, and so for the other associative operations; `not (a < b)` is `a >= b`.
bool Algebra::simplify_arithmetic(Instruction& instruction) {
  const auto constant = integer_value(function_, instruction.operands[1]);
  const Instruction* inner = definitions_.instruction(instruction.operands[0]);
  if (!constant || !inner) return false;
  if (instruction.opcode == Opcode::Xor && constant == 1 && inner->opcode == Opcode::Comp) {
    become(instruction, Opcode::Comp, inner->operands);
    instruction.condition = ir::negated(inner->condition, function_.values.type(inner->operands[0]));
    return true;
  }
  if (inner->opcode != instruction.opcode || !function_.values.is_constant(inner->operands[1])) return false;
  instruction.operands[0] = inner->operands[1];
  instruction.operands = {inner->operands[0],
                          ir::fold(instruction, function_.values, context_.program.symbols)};
  return true;
}

bool Algebra::simplify_subtraction(Instruction& instruction) {
  const ValueId left = instruction.operands[0], right = instruction.operands[1];
  if (const auto constant = integer_value(function_, right)) {
    become(instruction, Opcode::Add,
           {left, integer(function_.values.type(left), -static_cast<std::uint64_t>(*constant))});
    simplify_arithmetic(instruction);
    return true;
  }
  if (integer_value(function_, left) == 0) return become(instruction, Opcode::Neg, {right});
  if (const Instruction* sum = definitions_.made_by(Opcode::Add, left))
    for (const int side : {0, 1})
      if (sum->operands[side] == right) return become(instruction, sum->operands[1 - side]);
  return false;
}

/// Only rewrites that give the same bits: `x * 1`, `x * 2`, and division by a power of two.
bool Algebra::simplify_float(Instruction& instruction) {
  const ValueId left = instruction.operands[0];
  const auto constant = function_.values.as_constant(instruction.operands[1]);
  if (!constant) return false;
  const double right = constant->as_real();
  if (right == 1) return become(instruction, left);
  if (instruction.opcode == Opcode::FMul)
    return right == 2 && become(instruction, Opcode::FAdd, {left, left});
  int exponent = 0;
  return std::fabs(std::frexp(right, &exponent)) == 0.5 && std::isnormal(1 / right) &&
         become(instruction, Opcode::FMul, {left, function_.values.constant(ir::Constant::real(1 / right))});
}

/// A choice between 1 and 0 is a Comp.
bool Algebra::simplify_select(Instruction& select) {
  const auto yes = integer_value(function_, select.operands[2]),
             no = integer_value(function_, select.operands[3]);
  if (!(yes == 1 && no == 0) && !(yes == 0 && no == 1)) return false;
  select.opcode = Opcode::Comp;
  select.operands.resize(2);
  if (yes == 0) select.condition = ir::negated(select.condition, function_.values.type(select.operands[0]));
  return true;
}

/// Moves the constant part of an index into the offset.
bool Algebra::simplify_address(Instruction& access) {
  if (access.access.scale == 0) return false;
  const auto whole = integer_value(function_, access.operands.back());
  const auto sum = whole ? Sum{{}, *whole} : as_sum(access.operands.back());
  if (!sum || !fits_offset(sum->constant)) return false;
  const std::int64_t offset = access.access.offset + sum->constant * access.access.scale;
  // A constant index below zero fails its check, and must not look like a read of the length.
  if (!fits_offset(offset) || whole.value_or(0) < 0) return false;
  access.access.offset = static_cast<std::int32_t>(offset);
  access.operands.back() = sum->variable;
  if (whole) {
    access.operands.pop_back();
    access.access.scale = 0;
  }
  return true;
}

/// An immutable field of an object that was allocated in this function, or none.
ValueId Algebra::known_field(ValueId object, std::int32_t offset, Type type) {
  const Instruction* allocation = definitions_.instruction(object);
  if (!allocation) return {};
  const bool is_length = allocation->opcode == Opcode::ArrayAlloc && offset == ir::length_offset;
  const bool is_field =
      allocation->opcode == Opcode::TupleAlloc && allocation->shape.mutability != ir::Mutability::Open;
  const std::size_t field = offset / ir::word_bytes;
  // Code that can never run may read a field that its object lacks.
  if (!(is_length || is_field) || offset % ir::word_bytes != 0 || field >= allocation->operands.size())
    return {};
  return function_.values.type(allocation->operands[field]) == type ? allocation->operands[field] : ValueId();
}

/// A call of a closure whose code is known is a direct call, with the closure as its last argument if the
/// code takes it.
bool Algebra::call_directly(Instruction& call, bool is_tail_call) {
  const ValueId closure = call.operands[0];
  ValueId code = known_field(closure, 0, Type::Ptr);
  if (function_.values.is_constant(closure))
    code = ir::fold({Opcode::Ld, {closure}, {closure}}, function_.values, context_.program.symbols);
  const Function* callee = code ? context_.find(symbol_value(function_, code)) : nullptr;
  if (!callee) return false;

  ir::Values arguments(call.operands.begin() + 1, call.operands.end());
  if (arguments.size() < callee->parameters.size()) arguments.push_back(closure);
  const auto type_here = [&](ValueId value) { return function_.values.type(value); };
  const auto type_there = [&](ValueId value) { return callee->values.type(value); };
  const bool results_fit = is_tail_call ? function_.results == callee->results
                                        : std::ranges::equal(call.results, callee->results, {}, type_here);
  if (!results_fit || !std::ranges::equal(arguments, callee->parameters, {}, type_here, type_there))
    return false;
  arguments.insert(arguments.begin(), code);
  return become(call, Opcode::ApplyDir, std::move(arguments));
}

Test Algebra::simplify(Test test) {
  if (function_.values.is_constant(test.left) && !function_.values.is_constant(test.right))
    test = swapped(test);
  return integer_value(function_, test.right) ? see_through_comparison(test).value_or(test) : test;
}

/// Tests the operands of a comparison instead of its result: `compare a b < 0` is `a < b`. It tries each
/// ordering of `a` and `b`, and notes those under which the test holds.
std::optional<Test> Algebra::see_through_comparison(const Test& test) {
  std::optional<Test> compared;
  Orderings holding = 0;
  for (Orderings ordering = 1; ordering <= all_orderings(Type::Float); ordering <<= 1) {
    if (compared && (ordering & all_orderings(function_.values.type(compared->left))) == 0) continue;
    const ValueId value = value_if(test.left, ordering, compared, 0);
    if (!value || !compared) return {};
    if (*ir::decide(test.condition, value, test.right, function_.values)) holding |= ordering;
  }
  const auto condition = condition_for(holding, function_.values.type(compared->left));
  return condition ? std::optional(Test{*condition, compared->left, compared->right}) : std::nullopt;
}

/// The constant that `value` is when the operands of `compared` stand in `ordering`, or none. The first
/// comparison that it meets becomes `compared`.
ValueId Algebra::value_if(ValueId value, Orderings ordering, std::optional<Test>& compared, int depth) {
  constexpr int deepest = 3;
  if (function_.values.is_constant(value)) return value;
  const Instruction* definition = definitions_.instruction(value);
  if (!definition || depth == deepest) return {};
  const Type type = function_.values.type(value);
  const auto operand = [&](int index) {
    return value_if(definition->operands[index], ordering, compared, depth + 1);
  };
  if (definition->opcode == Opcode::Sub) {
    const ValueId left = operand(0), right = left ? operand(1) : ValueId();
    return right ? ir::fold({Opcode::Sub, {value}, {left, right}}, function_.values, context_.program.symbols)
                 : right;
  }
  if (!ir::has_condition(definition->opcode)) return {};

  Test test = test_of(*definition);
  if (!compared) compared = test;
  if (test.left != compared->left) test = swapped(test);
  if (test.left != compared->left || test.right != compared->right) return {};
  const bool holds = (orderings_of(test.condition, function_.values.type(test.left)) & ordering) != 0;
  return definition->opcode == Opcode::Comp ? integer(type, holds) : operand(holds ? 2 : 3);
}

}  // namespace mincc::opt
