// AArch64: instruction selection.
#include <fmt/format.h>

#include "opt/addresses.hpp"
#include "target/aarch64/aarch64.hpp"
#include "target/aarch64/operands.hpp"

namespace mincc::target {
namespace {

using namespace machine;
using namespace aarch64;
using ir::Condition;
using ir::Opcode;
using ir::Type;

/// A register that holds an integer with the bits of `value`. Beside an immediate, register 31 is sp instead.
std::string source(Selection& selection, ValueId value, Width width = Width::Full) {
  if (selection.bits(value) != 0) return selection.use(value, width);
  return width == Width::Full ? "xzr" : "wzr";
}

/// The shift by a constant that makes `value`, if another instruction can take it in.
const ir::Instruction* constant_shift(const Selection& selection, ValueId value) {
  for (const Opcode opcode : {Opcode::SLL, Opcode::SLR, Opcode::SAR})
    if (const auto* shift = selection.producer(opcode, value); shift && selection.bits(shift->operands[1]))
      return shift;
  return nullptr;
}

std::string_view shift_name(Opcode opcode) {
  return opcode == Opcode::SLL ? "lsl" : opcode == Opcode::SLR ? "lsr" : "asr";
}

/// The last operand of an arithmetic or logical instruction: a register, perhaps shifted.
std::string shifted(Selection& selection, ValueId value) {
  const ir::Instruction* shift = constant_shift(selection, value);
  if (!shift) return source(selection, value);
  return fmt::format("{}, {} {}", source(selection, shift->operands[0]), shift_name(shift->opcode),
                     *selection.bits(shift->operands[1]) & 63);
}

/// The operands, with the one that might fold into the instruction last if they commute.
std::pair<ValueId, ValueId> ordered(const Selection& selection, const ir::Instruction& instruction) {
  const ValueId left = instruction.operands[0], right = instruction.operands[1];
  const bool folds = constant_shift(selection, left) || selection.producer(Opcode::Mul, left);
  const bool swaps =
      ir::is_commutative(instruction.opcode) && (selection.bits(left) || (folds && !selection.bits(right)));
  return swaps ? std::pair(right, left) : std::pair(left, right);
}

/// The operands of and, orr, eor or tst.
std::string logical_operands(Selection& selection, const ir::Instruction& instruction) {
  const auto [left, right] = ordered(selection, instruction);
  const std::uint64_t n = selection.bits(right).value_or(0);
  return selection.use(left) + ", " +
         (is_logical_immediate(n) ? fmt::format("{:#x}", n) : shifted(selection, right));
}

// Comparisons.

std::string_view condition_code(Condition condition, Type type) {
  // A NaN satisfies lt and le, so Floats use mi and ls.
  static constexpr std::array<std::string_view, 14> codes{"eq", "ne", "lt", "le", "gt", "ge", "lo",
                                                          "ls", "hi", "hs", "pl", "hi", "le", "lt"};
  if (type == Type::Float && condition == Condition::Less) return "mi";
  if (type == Type::Float && condition == Condition::LessEqual) return "ls";
  return codes[static_cast<std::size_t>(condition)];
}

struct Comparison {
  std::string text;
  std::string_view if_true, if_false;
};

std::string set_flags(Selection& selection, Condition condition, ValueId left, ValueId right) {
  const auto n = selection.bits(right);
  if (selection.type(left) == Type::Float)
    return fmt::format("fcmp {}, {}", selection.use(left), n == 0 ? "#0.0" : selection.use(right));
  if (const auto* mask = selection.producer(Opcode::And, left);
      mask && n == 0 && condition <= Condition::NotEqual)
    return "tst " + logical_operands(selection, *mask);
  if (n && is_arithmetic_immediate(*n)) return fmt::format("cmp {}, {}", selection.use(left), *n);
  if (n && is_arithmetic_immediate(-static_cast<std::uint64_t>(*n)))
    return fmt::format("cmn {}, {}", selection.use(left), -*n);
  return fmt::format("cmp {}, {}", selection.use(left), shifted(selection, right));
}

Comparison compare(Selection& selection, Condition condition, ValueId left, ValueId right) {
  if (selection.bits(left)) {
    std::swap(left, right);
    condition = ir::swapped(condition);
  }
  const Type type = selection.type(left);
  return {set_flags(selection, condition, left, right), condition_code(condition, type),
          condition_code(ir::negated(condition, type), type)};
}

/// A branch on an integer's being zero or negative, or on one bit, needs no comparison. Empty for any other.
std::string branch_on_bits(Selection& selection, Condition condition, ValueId value) {
  const bool if_zero = condition == Condition::Equal || condition == Condition::GreaterEqual;
  const auto forms = [&](std::string_view stem) {
    return fmt::format("<{0}{1}|{0}{2}>", stem, if_zero ? "z" : "nz", if_zero ? "nz" : "z");
  };
  if (condition == Condition::Less || condition == Condition::GreaterEqual)
    return fmt::format("{} {}, 63, @target", forms("tb"), selection.use(value));
  if (condition > Condition::NotEqual) return "";
  if (const auto* mask = selection.producer(Opcode::And, value)) {
    const std::uint64_t bits = selection.bits(mask->operands[1]).value_or(0);
    if (std::has_single_bit(bits))
      return fmt::format("{} {}, {}, @target", forms("tb"), selection.use(mask->operands[0]),
                         std::countr_zero(bits));
  }
  return fmt::format("{} {}, @target", forms("cb"), selection.use(value));
}

void select_conditional(Selection& selection, const ir::Instruction& instruction) {
  const ir::Values& operands = instruction.operands;
  const Comparison test = compare(selection, instruction.condition, operands[0], operands[1]);
  const std::string result = selection.define(instruction.result());
  if (instruction.opcode == Opcode::Comp)
    selection.emit("{}; cset {}, {}", test.text, result, test.if_true);
  else if (selection.type(instruction.result()) == Type::Float)
    selection.emit("{}; fcsel {}, {}, {}, {}", test.text, result, selection.use(operands[2]),
                   selection.use(operands[3]), test.if_true);
  else
    selection.emit("{}; csel {}, {}, {}, {}", test.text, result, source(selection, operands[2]),
                   source(selection, operands[3]), test.if_true);
}

// Arithmetic.

/// One instruction, with all its operands in registers.
void select_plain(Selection& selection, std::string_view mnemonic, const ir::Instruction& instruction) {
  std::string operands;
  for (const ValueId operand : instruction.operands) operands += ", " + selection.use(operand);
  selection.emit("{} {}{}", mnemonic, selection.define(instruction.result()), operands);
}

void select_sum(Selection& selection, const ir::Instruction& sum) {
  const auto [left, right] = ordered(selection, sum);
  const auto mnemonic = sum.opcode == Opcode::Add ? "add" : "sub";
  const std::string result = selection.define(sum.result());
  const std::uint64_t n = selection.bits(right).value_or(0), added = sum.opcode == Opcode::Add ? n : -n;
  if (n != 0 && (is_arithmetic_immediate(n) || is_arithmetic_immediate(-n)))
    selection.emit("{}", add_constant(result, selection.use(left), static_cast<std::int64_t>(added)));
  else if (const auto* product = selection.producer(Opcode::Mul, right))
    selection.emit("m{} {}, {}, {}, {}", mnemonic, result, selection.use(product->operands[0]),
                   selection.use(product->operands[1]), source(selection, left));
  else
    selection.emit("{} {}, {}, {}", mnemonic, result, source(selection, left), shifted(selection, right));
}

void select_product(Selection& selection, const ir::Instruction& product) {
  const std::uint64_t less_one =
      static_cast<std::uint64_t>(selection.bits(product.operands[1]).value_or(1)) - 1;
  if (!std::has_single_bit(less_one)) return select_plain(selection, "mul", product);
  selection.emit("add {0}, {1}, {1}, lsl {2}", selection.define(product.result()),
                 selection.use(product.operands[0]), std::countr_zero(less_one));
}

void select_logical(Selection& selection, std::string_view mnemonic, const ir::Instruction& instruction) {
  selection.emit("{} {}, {}", mnemonic, selection.define(instruction.result()),
                 logical_operands(selection, instruction));
}

void select_shift(Selection& selection, const ir::Instruction& shift) {
  const auto count = selection.bits(shift.operands[1]);
  selection.emit("{} {}, {}, {}", shift_name(shift.opcode), selection.define(shift.result()),
                 selection.use(shift.operands[0]),
                 count ? std::to_string(*count & 63) : selection.use(shift.operands[1]));
}

// Memory. `prepare` has left no index: the base is the last operand.

void select_access(Selection& selection, std::string_view mnemonic, const std::string& data,
                   const ir::Instruction& instruction, int bytes) {
  const ValueId base = instruction.operands.back();
  const std::int64_t offset = instruction.access.offset;
  const auto* sum = offset == 0 ? selection.producer(Opcode::Add, base) : nullptr;
  if (sum && !selection.bits(sum->operands[1]))
    selection.emit("{} {}, [{}, {}]", mnemonic, data, selection.use(sum->operands[0]),
                   selection.use(sum->operands[1]));
  else
    selection.emit("{}", access(mnemonic, data, selection.use(base), offset, bytes));
}

void select_store(Selection& selection, const ir::Instruction& store) {
  select_access(selection, "str", source(selection, store.operands[0]), store, 8);
}

}  // namespace

void Aarch64::prepare(blocks::Function& function) const {
  opt::step_pointers(function);
  opt::expand_addresses(function, /*shifts_are_free=*/true);
}

void Aarch64::select(Selection& selection, const ir::Instruction& instruction) const {
  const ir::Values& operands = instruction.operands;
  const auto result = [&](Width width = Width::Full) {
    return selection.define(instruction.result(), width);
  };
  switch (instruction.opcode) {
    using enum Opcode;
    case Neg: selection.emit("neg {}, {}", result(), shifted(selection, operands[0])); return;
    case Add:
    case Sub: return select_sum(selection, instruction);
    case And: return select_logical(selection, "and", instruction);
    case Or: return select_logical(selection, "orr", instruction);
    case Xor: return select_logical(selection, "eor", instruction);
    case Mul: return select_product(selection, instruction);
    case MulHigh: return select_plain(selection, "smulh", instruction);
    case Div: return select_plain(selection, "sdiv", instruction);
    case Mod:
      selection.emit("sdiv x16, {1}, {2}; msub {0}, x16, {2}, {1}", result(), selection.use(operands[0]),
                     selection.use(operands[1]));
      return;
    case SLL:
    case SLR:
    case SAR: return select_shift(selection, instruction);
    case FNeg: return select_plain(selection, "fneg", instruction);
    case FAbs: return select_plain(selection, "fabs", instruction);
    case FSqrt: return select_plain(selection, "fsqrt", instruction);
    case FFloor: return select_plain(selection, "frintm", instruction);
    case FAdd: return select_plain(selection, "fadd", instruction);
    case FSub: return select_plain(selection, "fsub", instruction);
    case FMul: return select_plain(selection, "fmul", instruction);
    case FDiv: return select_plain(selection, "fdiv", instruction);
    case ToFloat: return select_plain(selection, "scvtf", instruction);
    case Truncate: return select_plain(selection, "fcvtzs", instruction);
    case FloatBits:
    case BitsFloat: return select_plain(selection, "fmov", instruction);
    case Comp:
    case Select: return select_conditional(selection, instruction);
    case Ld: return select_access(selection, "ldr", result(), instruction, 8);
    case BLd: return select_access(selection, "ldrb", result(Width::Low32), instruction, 1);
    case St: return select_store(selection, instruction);
    case BSt:
      return select_access(selection, "strb", source(selection, operands[0], Width::Low32), instruction, 1);
    case Tag: selection.emit("ldrh {}, [{}, -8]", result(Width::Low32), selection.use(operands[0])); return;
    default:
      throw std::logic_error(fmt::format("aarch64 has no rule for {}", ir::opcode_name(instruction.opcode)));
  }
}

std::string Aarch64::branch(Selection& selection, Condition condition, ValueId left, ValueId right) const {
  if (selection.type(left) != Type::Float && selection.bits(right) == 0)
    if (std::string text = branch_on_bits(selection, condition, left); !text.empty()) return text;
  const Comparison test = compare(selection, condition, left, right);
  return fmt::format("{}; <b.{}|b.{}> @target", test.text, test.if_true, test.if_false);
}

std::string Aarch64::jump_table(Selection& selection, ValueId index) const {
  return fmt::format("adrp x16, @table; add x16, x16, {}, lsl 2; ldr x16, [x16, :lo12:@table]; br x16",
                     selection.use(index));
}

std::string Aarch64::call(Selection& selection, const Callee& callee) const {
  if (callee.kind == Callee::Kind::Closure)
    return fmt::format("ldr x16, [{}]; {} x16", selection.use(callee.closure),
                       callee.is_tail_call ? "br" : "blr");
  return (callee.is_tail_call ? "b " : "bl ") + callee.symbol;
}

std::string Aarch64::reserve(Selection&, std::int64_t bytes) const {
  return add_constant("x28", "x28", -bytes) +
         "; cmp x28, x27; b.lo @aside; @aside:; adr x16, .+8; b mincc_collect; @site:; b @back";
}

std::string Aarch64::barrier(Selection& selection, const ir::Instruction& store) const {
  const std::string value = selection.use(store.operands[0]), base = selection.use(store.operands[1]);
  return fmt::format(
      "cmp {}, x28; ccmp {}, x28, 0, lo; b.hs @aside; @aside:; {}; adr x16, .+8; b mincc_remember; b @back",
      base, value, add_constant("x17", base, store.access.offset));
}

}  // namespace mincc::target
