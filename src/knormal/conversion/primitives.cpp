// K-normal conversion of primitive operations, with the checks that make them safe.
#include "knormal/conversion/converter.hpp"
#include "support/diagnostic.hpp"

namespace mincc::knormal {
namespace {

using ir::Opcode;
using mono::Operation;

Opcode opcode_of(Operation operation, ir::Type operand, ir::Type result) {
  const bool on_floats = operand == ir::Type::Float;
  switch (operation) {
    case Operation::Negate: return on_floats ? Opcode::FNeg : Opcode::Neg;
    case Operation::Add: return on_floats ? Opcode::FAdd : Opcode::Add;
    case Operation::Subtract: return on_floats ? Opcode::FSub : Opcode::Sub;
    case Operation::Multiply: return on_floats ? Opcode::FMul : Opcode::Mul;
    case Operation::Divide: return on_floats ? Opcode::FDiv : Opcode::Div;
    case Operation::Modulo: return Opcode::Mod;
    case Operation::And: return Opcode::And;
    case Operation::Or: return Opcode::Or;
    case Operation::Xor: return Opcode::Xor;
    case Operation::ShiftLeft: return Opcode::SLL;
    case Operation::ShiftRight: return Opcode::SAR;
    case Operation::ShiftRightLogical: return Opcode::SLR;
    case Operation::MultiplyHigh: return Opcode::MulHigh;
    case Operation::Absolute: return Opcode::FAbs;
    case Operation::SquareRoot: return Opcode::FSqrt;
    case Operation::Floor: return Opcode::FFloor;
    case Operation::Reinterpret: return on_floats ? Opcode::FloatBits : Opcode::BitsFloat;
    case Operation::Convert:
      if (on_floats) return Opcode::Truncate;
      if (result == ir::Type::Float) return Opcode::ToFloat;
      return result == ir::Type::Word ? Opcode::ToWord : Opcode::ToInt;
    default: impossible("K-normal conversion: not an arithmetic operation");
  }
}

}  // namespace

ir::Values Converter::primitive(const mono::Primitive& source, mono::TypeId type) {
  if (const auto test = comparison(source)) {
    return {emitter_.compute(
        ir::Type::Int,
        {.opcode = Opcode::Comp, .operands = {test->left, test->right}, .condition = test->condition})};
  }
  Arguments arguments = convert_all(source.arguments);
  switch (source.operation) {
    case Operation::Same: return {same(arguments[0], arguments[1])};
    case Operation::Identity: return arguments[0];
    case Operation::Opaque:
      for (ir::ValueId& slot : arguments[0])
        slot = emitter_.compute(emitter_.type(slot), Opcode::Opaque, {slot});
      return arguments[0];
    case Operation::Placeholder: return emitter_.zeros(slots(type));
    case Operation::Tag: return {objects_.tag(type_of(source.arguments[0]), arguments[0])};
    default: break;
  }
  if (source.operation >= Operation::Length) return array_operation(source, arguments, type);
  ir::Values operands;
  for (const ir::Values& argument : arguments) operands.push_back(argument[0]);
  return {arithmetic(source.operation, operands, slots(type)[0])};
}

ir::ValueId Converter::arithmetic(Operation operation, ir::Values operands, ir::Type result) {
  const Opcode opcode = opcode_of(operation, emitter_.type(operands[0]), result);
  if (opcode == Opcode::Div || opcode == Opcode::Mod) return divide(opcode, operands[0], operands[1]);
  // Only a shift of an int64 mixes types: its count is an int.
  if (emitter_.type(operands.back()) != emitter_.type(operands.front()))
    operands.back() = emitter_.compute(ir::Type::Word, Opcode::ToWord, {operands.back()});
  return emitter_.compute(result, opcode, operands);
}

ir::ValueId Converter::divide(Opcode opcode, ir::ValueId dividend, ir::ValueId divisor) {
  const ir::Type type = emitter_.type(dividend);
  const ir::ValueId zero = emitter_.number(type, 0);
  const auto known = emitter_.program.values.as_constant(divisor);
  if (!known || known->bits == 0) check(ir::Condition::NotEqual, divisor, zero, source_.division_by_zero);
  const auto plainly = [&] { return ir::Values{emitter_.compute(type, opcode, {dividend, divisor})}; };
  if (type == ir::Type::Int || (known && known->bits != -1)) return plainly()[0];

  // The least int64 divided by -1 overflows, and x86-64 traps on that.
  const auto by_minus_one = [&] {
    return ir::Values{opcode == Opcode::Mod ? zero : emitter_.compute(type, Opcode::Neg, {dividend})};
  };
  return emitter_.branch({type}, ir::Condition::Equal, divisor, emitter_.number(type, -1), by_minus_one,
                         plainly)[0];
}

ir::ValueId Converter::same(const ir::Values& left, const ir::Values& right) {
  const auto bits = [&](ir::ValueId slot) {
    if (emitter_.type(slot) != ir::Type::Float) return slot;
    return emitter_.compute(ir::Type::Word, Opcode::FloatBits, {slot});
  };
  ir::ValueId all = emitter_.number(ir::Type::Int, 1);
  for (std::size_t slot = 0; slot < left.size(); ++slot) {
    const ir::ValueId equal =
        emitter_.compute(ir::Type::Int, Opcode::Comp, {bits(left[slot]), bits(right[slot])});
    all = slot == 0 ? equal : emitter_.compute(ir::Type::Int, Opcode::And, {all, equal});
  }
  return all;
}

void Converter::check(ir::Condition condition, ir::ValueId left, ir::ValueId right,
                      mono::VariableId exception) {
  emitter_.perform(
      {.opcode = Opcode::Check, .operands = {left, right, values_[exception][0]}, .condition = condition});
}

ir::Values Converter::array_operation(const mono::Primitive& source, const Arguments& arguments,
                                      mono::TypeId type) {
  const auto integer = [&](std::size_t n) {
    return emitter_.number(ir::Type::Int, static_cast<std::int64_t>(n));
  };
  if (source.operation == Operation::ArrayOf) {
    const ir::ValueId array = objects_.create(type, integer(arguments.size()));
    for (std::size_t index = 0; index < arguments.size(); ++index)
      objects_.set(type, array, integer(index), arguments[index]);
    return {array};
  }
  const ir::ValueId first = arguments[0][0];
  if (source.operation == Operation::Create) return {objects_.create(type, first)};
  if (source.operation == Operation::Length) return {objects_.length(first)};

  const mono::TypeId array_type = type_of(source.arguments[0]);
  const ir::ValueId index = arguments[1][0];
  const bool is_checked = source.operation == Operation::Get || source.operation == Operation::Set;
  if (is_checked && bounds_checks_ == BoundsChecks::On)
    check(ir::Condition::Below, index, objects_.length(first), source_.out_of_bounds);

  const ir::Access access = objects_.element_access(array_type);
  switch (source.operation) {
    case Operation::Get:
    case Operation::UncheckedGet: return objects_.get(array_type, first, index);
    case Operation::Get64:
      return {emitter_.compute(ir::Type::Word,
                               {.opcode = Opcode::Ld, .operands = {first, index}, .access = access})};
    case Operation::Set64:
      emitter_.perform({.opcode = Opcode::St, .operands = {arguments[2][0], first, index}, .access = access});
      return {};
    case Operation::Blit:
      emitter_.perform({.opcode = Opcode::ArrayCopy,
                        .operands = {first, index, arguments[2][0], arguments[3][0], arguments[4][0]},
                        .access = {.alias = access.alias},
                        .shape = layouts_.element_shape(array_type)});
      return {};
    default: objects_.set(array_type, first, index, arguments[2]); return {};
  }
}

}  // namespace mincc::knormal
