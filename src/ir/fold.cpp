#include "ir/fold.hpp"

#include <boost/variant/get.hpp>
#include <cmath>

namespace mincc::ir {
namespace {

template <class Number>
bool holds(Condition condition, Number a, Number b) {
  switch (condition) {
    using enum Condition;
    case Equal: return a == b;
    case NotEqual: return a != b;
    case Less:
    case Below: return a < b;
    case LessEqual:
    case BelowEqual: return a <= b;
    case Greater:
    case Above: return a > b;
    case GreaterEqual:
    case AboveEqual: return a >= b;
    case NotLess: return !(a < b);
    case NotLessEqual: return !(a <= b);
    case NotGreater: return !(a > b);
    case NotGreaterEqual: return !(a >= b);
  }
  return false;
}

Constant integer_of(Type type, std::uint64_t bits) {
  return {type, type == Type::Int ? wrap_int(bits) : static_cast<std::int64_t>(bits)};
}

/// A computed NaN is left to the processor, which chooses its sign.
std::optional<Constant> number(double x) {
  return std::isnan(x) ? std::nullopt : std::optional(Constant::real(x));
}

/// The result, of `type`, of an instruction on constants. One with a single operand gets it twice.
std::optional<Constant> compute(Opcode opcode, Type type, const Constant& left, const Constant& right) {
  const std::uint64_t a = left.bits, b = right.bits, count = b % 64;
  const double x = left.as_real(), y = right.as_real();
  switch (opcode) {
    using enum Opcode;
    case Neg: return integer_of(type, -a);
    case Add: return integer_of(type, a + b);
    case Sub: return integer_of(type, a - b);
    case Mul: return integer_of(type, a * b);
    case And: return integer_of(type, a & b);
    case Or: return integer_of(type, a | b);
    case Xor: return integer_of(type, a ^ b);
    case Div:
      if (b == 0) return {};
      return integer_of(type, right.bits == -1 ? -a : left.bits / right.bits);
    case Mod:
      if (b == 0) return {};
      return integer_of(type, right.bits == -1 ? 0 : left.bits % right.bits);
    case SLL: return integer_of(type, a << count);
    case SLR: return integer_of(type, (type == Type::Int ? a << 1 >> 1 : a) >> count);
    case SAR: return integer_of(type, left.bits >> count);
    case MulHigh: return integer_of(type, static_cast<__int128>(left.bits) * right.bits >> 64);
    case ToWord:
    case ToInt:
    case FloatBits: return integer_of(type, a);
    case BitsFloat: return Constant{Type::Float, left.bits};
    case FNeg: return Constant::real(-x);
    case FAbs: return Constant::real(std::fabs(x));
    case FSqrt: return number(std::sqrt(x));
    case FFloor: return number(std::floor(x));
    case FAdd: return number(x + y);
    case FSub: return number(x - y);
    case FMul: return number(x * y);
    case FDiv: return number(x / y);
    case ToFloat: return Constant::real(static_cast<double>(left.bits));
    case Truncate:
      if (!(std::fabs(x) < 0x1p63)) return {};
      return integer_of(type, static_cast<std::int64_t>(x));
    default: return {};
  }
}

/// Identities such as `x + 0` and `x - x`, on integers.
ValueId simplify(Opcode opcode, ValueId a, ValueId b, ValueTable& values) {
  if (is_commutative(opcode) && values.is_constant(a)) std::swap(a, b);
  const auto b_is = [&](std::int64_t n) { return values.is_constant(b) && values.as_constant(b)->bits == n; };
  const auto zero = [&] { return values.constant(Constant::zero(values.type(a))); };
  switch (opcode) {
    using enum Opcode;
    case Add:
    case SLL:
    case SLR:
    case SAR: return b_is(0) ? a : ValueId();
    case Sub:
    case Xor: return b_is(0) ? a : a == b ? zero() : ValueId();
    case Mul: return b_is(1) ? a : b_is(0) ? b : ValueId();
    case And: return b_is(-1) || a == b ? a : b_is(0) ? b : ValueId();
    case Or: return b_is(0) || a == b ? a : b_is(-1) ? b : ValueId();
    case Div: return b_is(1) ? a : ValueId();
    case Mod: return b_is(1) || b_is(-1) ? zero() : ValueId();
    default: return {};
  }
}

/// What a Tag or a load finds in the static object `object`, if that can never change.
std::optional<Constant> inspect(const Instruction& instruction, const Symbol& object,
                                const ValueTable& values) {
  const Type type = values.type(instruction.result());
  const auto* tuple = boost::get<StaticTuple>(&object.contents);
  const auto* array = boost::get<StaticArray>(&object.contents);
  const auto* string = boost::get<StaticString>(&object.contents);
  // After lowering, a Word result stands for the bits in memory, which the constants here are not.
  if (instruction.opcode == Opcode::Tag)
    return tuple && type == Type::Int ? std::optional(Constant::integer(tuple->shape.tag)) : std::nullopt;

  const Access& access = instruction.access;
  if (access.alias != immutable || access.scale != 0 || instruction.opcode != Opcode::Ld) return {};
  if (access.offset == length_offset && type == Type::Int) {
    if (array) return Constant::integer(array->length);
    if (string) return Constant::integer(std::ssize(string->bytes));
  }
  if (!tuple || tuple->shape.mutability == Mutability::Open) return {};
  // Code that can never run may read a field that its object lacks.
  const std::size_t field = access.offset / word_bytes;
  if (field >= tuple->fields.size() || tuple->fields[field].type != type) return {};
  return tuple->fields[field];
}

}  // namespace

std::optional<bool> decide(Condition condition, ValueId left, ValueId right, const ValueTable& values) {
  const Type type = values.type(left);
  if (left == right && type != Type::Float) return holds(condition, 0, 0);
  const auto a = values.as_constant(left), b = values.as_constant(right);
  if (!a || !b) return {};
  if (type == Type::Float) return holds(condition, a->as_real(), b->as_real());
  if (type == Type::Ptr) return holds(condition, a->symbol, b->symbol);
  if (condition >= Condition::Below) return holds<std::uint64_t>(condition, a->bits, b->bits);
  return holds(condition, a->bits, b->bits);
}

ValueId fold(const Instruction& instruction, ValueTable& values, const Symbols& symbols) {
  const Opcode opcode = instruction.opcode;
  const Values& operands = instruction.operands;
  if (instruction.results.size() != 1 || operands.empty()) return {};
  const Type type = values.type(instruction.result());
  const auto value_of = [&](const std::optional<Constant>& constant) {
    return constant ? values.constant(*constant) : ValueId();
  };

  if (opcode == Opcode::Mov) return operands[0];
  if (has_condition(opcode)) {
    if (opcode == Opcode::Select && operands[2] == operands[3]) return operands[2];
    const auto outcome = decide(instruction.condition, operands[0], operands[1], values);
    if (!outcome) return {};
    return opcode == Opcode::Comp ? values.constant({type, *outcome}) : operands[*outcome ? 2 : 3];
  }
  const auto first = values.as_constant(operands.front()), last = values.as_constant(operands.back());
  if (opcode == Opcode::Tag || has_address(opcode))
    return first && first->symbol ? value_of(inspect(instruction, symbols[first->symbol], values))
                                  : ValueId();
  if (first && last) return value_of(compute(opcode, type, *first, *last));
  return operands.size() == 2 ? simplify(opcode, operands[0], operands[1], values) : ValueId();
}

}  // namespace mincc::ir
