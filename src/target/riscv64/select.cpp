// RISC-V: instruction selection.
#include <fmt/format.h>

#include "opt/addresses.hpp"
#include "target/riscv64/riscv64.hpp"

namespace mincc::target {
namespace {

using namespace machine;
using ir::Condition;
using ir::Opcode;
using ir::Type;

/// A register that holds an integer with the bits of `value`.
std::string source(Selection& selection, ValueId value) {
  return selection.bits(value) == 0 ? "zero" : selection.use(value);
}

std::optional<std::int64_t> immediate(const Selection& selection, ValueId value) {
  const auto n = selection.bits(value);
  return n && Riscv64::is_immediate(*n) ? n : std::nullopt;
}

// Comparisons.

/// Sets `result` to 1 or 0. The test is the opposite of `condition` if `is_inverted`.
struct FloatTest {
  std::string text;
  bool is_inverted;
};

FloatTest test_floats(Selection& selection, std::string_view result, Condition condition, ValueId left,
                      ValueId right) {
  const bool is_inverted = condition == Condition::NotEqual || condition >= Condition::NotLess;
  if (is_inverted) condition = ir::negated(condition, Type::Float);
  if (condition == Condition::Greater || condition == Condition::GreaterEqual) {
    std::swap(left, right);
    condition = ir::swapped(condition);
  }
  const auto mnemonic = condition == Condition::Equal  ? "feq.d"
                        : condition == Condition::Less ? "flt.d"
                                                       : "fle.d";
  return {fmt::format("{} {}, {}, {}", mnemonic, result, selection.use(left), selection.use(right)),
          is_inverted};
}

std::string_view branch_mnemonic(Condition condition) {
  static constexpr std::array<std::string_view, 10> mnemonics{"beq", "bne",  "blt",  "ble",  "bgt",
                                                              "bge", "bltu", "bleu", "bgtu", "bgeu"};
  return mnemonics[static_cast<std::size_t>(condition)];
}

/// A conditional branch without its label: `setup`, then one of the two mnemonics on `operands`.
struct Branch {
  std::string setup;
  std::string_view if_true, if_false;
  std::string operands;
};

Branch select_branch(Selection& selection, Condition condition, ValueId left, ValueId right) {
  if (selection.type(left) == Type::Float) {
    const auto [test, is_inverted] = test_floats(selection, "t0", condition, left, right);
    return {test + "; ", is_inverted ? "beqz" : "bnez", is_inverted ? "bnez" : "beqz", "t0"};
  }
  if (condition <= Condition::NotEqual && selection.bits(right) == 0) {
    const bool is_equal = condition == Condition::Equal;
    return {"", is_equal ? "beqz" : "bnez", is_equal ? "bnez" : "beqz", selection.use(left)};
  }
  return {"", branch_mnemonic(condition), branch_mnemonic(ir::negated(condition, Type::Word)),
          source(selection, left) + ", " + source(selection, right)};
}

void select_equality(Selection& selection, ValueId result, bool is_equal, ValueId left, ValueId right) {
  const auto test = is_equal ? "seqz" : "snez";
  const std::string to = selection.define(result), from = source(selection, left);
  if (selection.bits(right) == 0)
    selection.emit("{} {}, {}", test, to, from);
  else if (const auto n = immediate(selection, right))
    selection.emit("xori {0}, {1}, {2}; {3} {0}, {0}", to, from, *n, test);
  else
    selection.emit("xor {0}, {1}, {2}; {3} {0}, {0}", to, from, selection.use(right), test);
}

/// There is only "set if less than": the other orders swap its operands, invert its result, or both.
void select_comparison(Selection& selection, ValueId result, Condition condition, ValueId left,
                       ValueId right) {
  using enum Condition;
  if (selection.type(left) != Type::Float && condition <= NotEqual)
    return select_equality(selection, result, condition == Equal, left, right);
  const std::string to = selection.define(result), invert = fmt::format("; xori {0}, {0}, 1", to);
  if (selection.type(left) == Type::Float) {
    const auto [test, is_inverted] = test_floats(selection, to, condition, left, right);
    selection.emit("{}{}", test, is_inverted ? invert : "");
    return;
  }
  const bool is_inverted = condition == LessEqual || condition == GreaterEqual || condition == BelowEqual ||
                           condition == AboveEqual;
  if (is_inverted) condition = ir::negated(condition, Type::Word);
  if (condition == Greater || condition == Above) std::swap(left, right);
  const auto n = immediate(selection, right);
  selection.emit("slt{}{} {}, {}, {}{}", n ? "i" : "", condition >= Below ? "u" : "", to,
                 source(selection, left), n ? std::to_string(*n) : selection.use(right),
                 is_inverted ? invert : "");
}

/// There is no conditional move, so a branch skips a move.
void select_choice(Selection& selection, const ir::Instruction& choice) {
  const ir::Values& operands = choice.operands;
  const Branch branch = select_branch(selection, choice.condition, operands[0], operands[1]);
  const bool is_float = selection.type(choice.result()) == Type::Float;
  const bool keeps_first = selection.constant(operands[3]) && !selection.constant(operands[2]);
  const ValueId kept = operands[keeps_first ? 2 : 3], moved = operands[keeps_first ? 3 : 2];
  const auto n = is_float ? std::nullopt : immediate(selection, moved);
  selection.emit("{}{} {}, 1f; {} {}, {}; 1:", branch.setup, keeps_first ? branch.if_true : branch.if_false,
                 branch.operands,
                 n          ? "li"
                 : is_float ? "fmv.d"
                            : "mv",
                 selection.update(choice.result(), kept), n ? std::to_string(*n) : selection.use(moved));
}

// Arithmetic.

/// For an instruction that has a twin, ending in `i`, whose second operand is a constant.
void select_with_immediate(Selection& selection, std::string_view mnemonic,
                           const ir::Instruction& instruction) {
  ValueId left = instruction.operands[0], right = instruction.operands[1];
  if (ir::is_commutative(instruction.opcode) && selection.bits(left)) std::swap(left, right);
  const auto n = immediate(selection, right);
  selection.emit("{}{} {}, {}, {}", mnemonic, n ? "i" : "", selection.define(instruction.result()),
                 source(selection, left), n ? std::to_string(*n) : selection.use(right));
}

void select_shift(Selection& selection, std::string_view mnemonic, ir::Instruction shift) {
  if (const auto count = selection.bits(shift.operands[1])) shift.operands[1] = selection.word(*count & 63);
  select_with_immediate(selection, mnemonic, shift);
}

/// One instruction, with all its operands in registers.
void select_plain(Selection& selection, std::string_view mnemonic, const ir::Instruction& instruction,
                  std::string_view suffix = "") {
  std::string operands;
  for (const ValueId operand : instruction.operands)
    operands +=
        ", " + (selection.type(operand) == Type::Float ? selection.use(operand) : source(selection, operand));
  selection.emit("{} {}{}{}", mnemonic, selection.define(instruction.result()), operands, suffix);
}

void select_subtraction(Selection& selection, const ir::Instruction& subtraction) {
  const auto n = immediate(selection, subtraction.operands[1]);
  if (!n || !Riscv64::is_immediate(-*n)) return select_plain(selection, "sub", subtraction);
  selection.emit("addi {}, {}, {}", selection.define(subtraction.result()),
                 source(selection, subtraction.operands[0]), -*n);
}

/// From 2^52 up every Float is whole, and might not fit an integer. Copying the sign keeps -0.
void select_floor(Selection& selection, const ir::Instruction& floor) {
  selection.emit(
      "fabs.d {0}, {1}; flt.d t0, {0}, {2}; beqz t0, 1f; fcvt.l.d t0, {1}, rdn; fcvt.d.l {0}, t0; 1:; "
      "fsgnj.d {0}, {0}, {1}",
      selection.define_early(floor.result()), selection.use(floor.operands[0]),
      selection.use(selection.value_of(ir::Constant::real(0x1p52))));
}

// Memory. `prepare` has left no index: the base is the last operand.

void select_access(Selection& selection, std::string_view mnemonic, const std::string& data,
                   const ir::Instruction& access) {
  const std::string base = source(selection, access.operands.back());
  const std::int64_t offset = access.access.offset;
  if (Riscv64::is_immediate(offset))
    selection.emit("{} {}, {}({})", mnemonic, data, offset, base);
  else
    selection.emit("{}; {} {}, 0(t0)", Riscv64::add_constant("t0", base, offset), mnemonic, data);
}

void select_load(Selection& selection, const ir::Instruction& load) {
  const bool is_float = selection.type(load.result()) == Type::Float;
  const auto mnemonic = load.opcode == Opcode::BLd ? "lbu" : is_float ? "fld" : "ld";
  select_access(selection, mnemonic, selection.define(load.result()), load);
}

void select_store(Selection& selection, const ir::Instruction& store) {
  const ValueId value = store.operands[0];
  const bool is_float = selection.type(value) == Type::Float && selection.bits(value) != 0;
  const auto mnemonic = store.opcode == Opcode::BSt ? "sb" : is_float ? "fsd" : "sd";
  select_access(selection, mnemonic, source(selection, value), store);
}

}  // namespace

void Riscv64::prepare(blocks::Function& function) const {
  opt::step_pointers(function);
  opt::expand_addresses(function, /*shifts_are_free=*/false);
}

void Riscv64::select(Selection& selection, const ir::Instruction& instruction) const {
  const ir::Values& operands = instruction.operands;
  switch (instruction.opcode) {
    using enum Opcode;
    case Neg: return select_plain(selection, "neg", instruction);
    case Add: return select_with_immediate(selection, "add", instruction);
    case Sub: return select_subtraction(selection, instruction);
    case And: return select_with_immediate(selection, "and", instruction);
    case Or: return select_with_immediate(selection, "or", instruction);
    case Xor: return select_with_immediate(selection, "xor", instruction);
    case Mul: return select_plain(selection, "mul", instruction);
    case MulHigh: return select_plain(selection, "mulh", instruction);
    case Div: return select_plain(selection, "div", instruction);
    case Mod: return select_plain(selection, "rem", instruction);
    case SLL: return select_shift(selection, "sll", instruction);
    case SLR: return select_shift(selection, "srl", instruction);
    case SAR: return select_shift(selection, "sra", instruction);
    case FNeg: return select_plain(selection, "fneg.d", instruction);
    case FAbs: return select_plain(selection, "fabs.d", instruction);
    case FSqrt: return select_plain(selection, "fsqrt.d", instruction);
    case FFloor: return select_floor(selection, instruction);
    case FAdd: return select_plain(selection, "fadd.d", instruction);
    case FSub: return select_plain(selection, "fsub.d", instruction);
    case FMul: return select_plain(selection, "fmul.d", instruction);
    case FDiv: return select_plain(selection, "fdiv.d", instruction);
    case ToFloat: return select_plain(selection, "fcvt.d.l", instruction);
    case Truncate: return select_plain(selection, "fcvt.l.d", instruction, ", rtz");
    case FloatBits: return select_plain(selection, "fmv.x.d", instruction);
    case BitsFloat: return select_plain(selection, "fmv.d.x", instruction);
    case Comp:
      return select_comparison(selection, instruction.result(), instruction.condition, operands[0],
                               operands[1]);
    case Select: return select_choice(selection, instruction);
    case Ld:
    case BLd: return select_load(selection, instruction);
    case St:
    case BSt: return select_store(selection, instruction);
    case Tag:
      selection.emit("lhu {}, -8({})", selection.define(instruction.result()), selection.use(operands[0]));
      return;
    default:
      throw std::logic_error(fmt::format("riscv64 has no rule for {}", ir::opcode_name(instruction.opcode)));
  }
}

std::string Riscv64::branch(Selection& selection, Condition condition, ValueId left, ValueId right) const {
  const auto [setup, if_true, if_false, operands] = select_branch(selection, condition, left, right);
  return fmt::format("{}<{}|{}> {}, @target", setup, if_true, if_false, operands);
}

std::string Riscv64::jump_table(Selection& selection, ValueId index) const {
  return fmt::format("lui t0, %hi(@table); slli t1, {}, 2; add t1, t1, t0; ld t1, %lo(@table)(t1); jr t1",
                     selection.use(index));
}

std::string Riscv64::call(Selection& selection, const Callee& callee) const {
  if (callee.kind == Callee::Kind::Closure)
    return fmt::format("ld t1, 0({}); {} t1", selection.use(callee.closure),
                       callee.is_tail_call ? "jr" : "jalr");
  const bool is_near = callee.symbol.starts_with("ml.") && !selection.is_large_program();
  if (callee.is_tail_call) return (is_near ? "j " : "tail ") + callee.symbol;
  return (is_near ? "jal " : "call ") + callee.symbol;
}

std::string Riscv64::reserve(Selection&, std::int64_t bytes) const {
  return add_constant("s11", "s11", -bytes) +
         "; bltu s11, s10, @aside; @aside:; call t0, mincc_collect; @site:; j @back";
}

std::string Riscv64::barrier(Selection& selection, const ir::Instruction& store) const {
  const std::string value = selection.use(store.operands[0]), base = selection.use(store.operands[1]);
  // `call` would change t1, which holds the field's address.
  return fmt::format(
      "bltu {}, s11, @aside; @aside:; bltu {}, s11, @back; {}; "
      "lui t0, %hi(mincc_remember); jalr t0, %lo(mincc_remember)(t0); j @back",
      base, value, add_constant("t1", base, store.access.offset));
}

}  // namespace mincc::target
