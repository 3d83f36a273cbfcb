// x86-64: selection rules. Most integer instructions overwrite an input, and most can read one from memory.
#include <utility>

#include "support/diagnostic.hpp"
#include "target/x86_64/operands.hpp"
#include "target/x86_64/x86_64.hpp"

namespace mincc::target {
namespace {

using namespace x86;
using ir::Opcode;
using ir::Type;
using ir::ValueId;
using machine::Callee;
using machine::Role;
using machine::Selection;
using machine::Width;

/// The operands of a binary instruction, with a constant or a load second if they may change places.
std::pair<ValueId, ValueId> ordered_inputs(const Selection& selection, const ir::Instruction& instruction) {
  const ValueId a = instruction.operands[0], b = instruction.operands[1];
  const auto rank = [&](ValueId value) { return selection.constant(value) ? 2 : is_load(selection, value); };
  return ir::is_commutative(instruction.opcode) && rank(a) > rank(b) ? std::pair(b, a) : std::pair(a, b);
}

// Integers.

void select_two_address(Selection& selection, std::string_view mnemonic, const ir::Instruction& instruction) {
  const auto [a, b] = ordered_inputs(selection, instruction);
  const bool is_plain = !selection.constant(b) && !is_load(selection, b);
  selection.emit("{} {}, {}", mnemonic, any_source(selection, b), selection.update(instruction.result(), a))
      .commutes = is_plain && ir::is_commutative(instruction.opcode);
}

/// `result = a + b + offset` as one lea, if one of the two is scaled or there is an offset.
bool select_lea(Selection& selection, ValueId result, ValueId a, ValueId b, std::int64_t offset) {
  if (scaled(selection, a).scale > 1) std::swap(a, b);
  const auto [index, scale] = scaled(selection, b);
  if ((scale == 1 && offset == 0) || is_load(selection, a) || is_load(selection, b)) return false;
  selection.emit("leaq {}({},{},{}), {}", offset == 0 ? "" : std::to_string(offset), selection.use(a),
                 selection.use(index), scale, selection.define(result));
  return true;
}

void add_number(Selection& selection, ValueId result, ValueId a, std::int64_t n) {
  const ir::Instruction* sum = selection.producer(Opcode::Add, a);
  if (sum && !selection.constant(sum->operands[1]) &&
      select_lea(selection, result, sum->operands[0], sum->operands[1], n))
    return;
  if (const auto [index, scale] = scaled(selection, a); scale > 1)
    selection.emit("leaq {}(,{},{}), {}", n, selection.use(index), scale, selection.define(result));
  else if (a == selection.heap_pointer())
    selection.emit("leaq {}({}), {}", n, selection.use(a), selection.define(result));
  else
    selection.emit("<addq ${0}|leaq {0}({1})>, {2}", n, selection.use(a), selection.update(result, a))
        .may_untie = true;
}

void select_addition(Selection& selection, const ir::Instruction& addition) {
  const auto [a, b] = ordered_inputs(selection, addition);
  if (const auto n = small_number(selection, b)) return add_number(selection, addition.result(), a, *n);
  if (selection.constant(b) || is_load(selection, b)) return select_two_address(selection, "addq", addition);
  if (select_lea(selection, addition.result(), a, b, 0)) return;
  machine::Instruction& add =
      selection.emit("<addq {1}|leaq ({0},{1})>, {2}", selection.use(a), selection.use_anywhere(b),
                     selection.update(addition.result(), a));
  add.commutes = add.may_untie = true;
}

void select_subtraction(Selection& selection, const ir::Instruction& subtraction) {
  const auto n = small_number(selection, subtraction.operands[1]);
  n ? add_number(selection, subtraction.result(), subtraction.operands[0], -*n)
    : select_two_address(selection, "subq", subtraction);
}

void select_product(Selection& selection, const ir::Instruction& product) {
  const auto [a, b] = ordered_inputs(selection, product);
  const auto n = small_number(selection, b);
  if (!n) return select_two_address(selection, "imulq", product);
  if (*n == 3 || *n == 5 || *n == 9)
    selection.emit("leaq ({0},{0},{1}), {2}", selection.use(a), *n - 1, selection.define(product.result()));
  else
    selection.emit("imulq ${}, {}, {}", *n, register_or_memory(selection, a),
                   selection.define(product.result()));
}

void select_high_product(Selection& selection, const ir::Instruction& product) {
  const auto [a, b] = ordered_inputs(selection, product);
  selection
      .emit("imulq {}{}{}", selection.use_anywhere(a), selection.fixed(Role::Use, b, X86_64::rax),
            selection.fixed(Role::Define, product.result(), X86_64::rdx))
      .clobbers.insert(X86_64::rax);
}

/// The quotient comes in rax, and the remainder in rdx, which is overwritten before the divisor is read.
void select_division(Selection& selection, const ir::Instruction& division) {
  const ValueId unused = selection.temporary();
  const bool is_quotient = division.opcode == Opcode::Div;
  selection.emit("cqto; idivq {}{}{}{}", selection.use_anywhere(division.operands[1]),
                 selection.fixed(Role::Use, division.operands[0], X86_64::rax),
                 selection.fixed(Role::Define, is_quotient ? division.result() : unused, X86_64::rax),
                 selection.fixed(Role::DefineEarly, is_quotient ? unused : division.result(), X86_64::rdx));
}

void select_shift(Selection& selection, std::string_view mnemonic, const ir::Instruction& shift) {
  const ValueId result = shift.result(), a = shift.operands[0];
  const auto known = selection.bits(shift.operands[1]);
  if (!known) {
    selection.emit("{}xq {}, {}, {}", mnemonic, selection.use(shift.operands[1]),
                   register_or_memory(selection, a), selection.define(result));
    return;
  }
  const std::int64_t count = *known & 63;
  if (shift.opcode != Opcode::SLL || count < 1 || count > 3) {
    selection.emit("{}q ${}, {}", mnemonic, count, selection.update(result, a));
    return;
  }
  const std::string_view forms =
      count == 1 ? "<addq {0}|leaq ({0},{0})>, {1}" : "<shlq ${2}|leaq (,{0},{3})>, {1}";
  selection.emit(forms, selection.use(a), selection.update(result, a), count, 1 << count).may_untie = true;
}

// Floats.

void select_float(Selection& selection, std::string_view mnemonic, const ir::Instruction& instruction) {
  const auto [a, b] = ordered_inputs(selection, instruction);
  selection.emit("{} {}, {}, {}", mnemonic, register_or_memory(selection, b), selection.use(a),
                 selection.define(instruction.result()));
}

/// In `format`, {0} is the operand and {1} the result.
void select_unary(Selection& selection, std::string_view format, const ir::Instruction& instruction) {
  selection.emit(format, selection.use(instruction.operands[0]), selection.define(instruction.result()));
}

/// From memory these read a second word after the mask, which only reaches the unused half of the result.
void select_sign(Selection& selection, std::string_view mnemonic, std::int64_t mask,
                 const ir::Instruction& instruction) {
  selection.emit("{} {}, {}, {}", mnemonic, selection.use_anywhere(selection.value_of({Type::Float, mask})),
                 selection.use(instruction.operands[0]), selection.define(instruction.result()));
}

// Memory.

void select_load(Selection& selection, const ir::Instruction& load) {
  const bool is_byte = load.opcode == Opcode::BLd;
  const auto* mnemonic = is_byte                                        ? "movzbl"
                         : selection.type(load.result()) == Type::Float ? "vmovsd"
                                                                        : "movq";
  selection.emit("{} {}, {}", mnemonic, address(selection, load),
                 selection.define(load.result(), is_byte ? Width::Low32 : Width::Full));
}

std::string immediate_or_register(Selection& selection, ValueId value) {
  const auto text = immediate(selection, value);
  return text ? *text : selection.use(value);
}

/// `St (Add (Ld p), x), p` as one addition to memory.
bool select_increment(Selection& selection, const ir::Instruction& store) {
  const ir::Instruction* sum = selection.producer(Opcode::Add, store.operands[0]);
  if (!sum) return false;
  for (const int side : {0, 1}) {
    const ir::Instruction* load = selection.producer(Opcode::Ld, sum->operands[side]);
    if (!load || load->access != store.access ||
        !std::equal(load->operands.begin(), load->operands.end(), store.operands.begin() + 1))
      continue;
    selection.emit("addq {}, {}", immediate_or_register(selection, sum->operands[1 - side]),
                   address(selection, store));
    return true;
  }
  return false;
}

void select_store(Selection& selection, const ir::Instruction& store) {
  if (select_increment(selection, store)) return;
  const ValueId value = store.operands[0];
  const bool is_float = selection.type(value) == Type::Float && !immediate(selection, value);
  selection.emit("{} {}, {}", is_float ? "vmovsd" : "movq", immediate_or_register(selection, value),
                 address(selection, store));
}

void select_byte_store(Selection& selection, const ir::Instruction& store) {
  const auto n = selection.bits(store.operands[0]);
  selection.emit("movb {}, {}",
                 n ? fmt::format("${}", *n & 255) : selection.use(store.operands[0], Width::Low8),
                 address(selection, store));
}

}  // namespace

void X86_64::select(Selection& selection, const ir::Instruction& instruction) const {
  switch (instruction.opcode) {
    using enum Opcode;
    case Neg:
      selection.emit("negq {}", selection.update(instruction.result(), instruction.operands[0]));
      return;
    case Add: return select_addition(selection, instruction);
    case Sub: return select_subtraction(selection, instruction);
    case Mul: return select_product(selection, instruction);
    case MulHigh: return select_high_product(selection, instruction);
    case And: return select_two_address(selection, "andq", instruction);
    case Or: return select_two_address(selection, "orq", instruction);
    case Xor: return select_two_address(selection, "xorq", instruction);
    case Div:
    case Mod: return select_division(selection, instruction);
    case SLL: return select_shift(selection, "shl", instruction);
    case SLR: return select_shift(selection, "shr", instruction);
    case SAR: return select_shift(selection, "sar", instruction);
    case FNeg: return select_sign(selection, "vxorpd", INT64_MIN, instruction);
    case FAbs: return select_sign(selection, "vandpd", INT64_MAX, instruction);
    case FSqrt: return select_unary(selection, "vsqrtsd {0}, {0}, {1}", instruction);
    case FFloor: return select_unary(selection, "vroundsd $9, {0}, {0}, {1}", instruction);
    case FAdd: return select_float(selection, "vaddsd", instruction);
    case FSub: return select_float(selection, "vsubsd", instruction);
    case FMul: return select_float(selection, "vmulsd", instruction);
    case FDiv: return select_float(selection, "vdivsd", instruction);
    // Clearing the result first keeps the conversion from waiting for the register's old value.
    case ToFloat:
      return select_unary(selection, "vxorps {1}, {1}, {1}; vcvtsi2sdq {0}, {1}, {1}", instruction);
    case Truncate: return select_unary(selection, "vcvttsd2si {0}, {1}", instruction);
    case FloatBits:
    case BitsFloat: return select_unary(selection, "vmovq {0}, {1}", instruction);
    case Comp: return select_comparison(selection, instruction);
    case Select: return select_choice(selection, instruction);
    case Ld:
    case BLd: return select_load(selection, instruction);
    case St: return select_store(selection, instruction);
    case BSt: return select_byte_store(selection, instruction);
    case Tag:
      selection.emit("movzwl -8({}), {}", selection.use(instruction.operands[0]),
                     selection.define(instruction.result(), Width::Low32));
      return;
    default: impossible("x86-64: an instruction has no selection rule");
  }
}

std::string X86_64::jump_table(Selection& selection, ValueId index) const {
  return fmt::format("jmp *@table(,{},4)", selection.use(index));
}

std::string X86_64::call(Selection& selection, const Callee& callee) const {
  const std::string_view mnemonic = callee.is_tail_call ? "jmp" : "call";
  if (callee.kind == Callee::Kind::Closure)
    return fmt::format("{} *({})", mnemonic, selection.use(callee.closure));
  if (callee.kind == Callee::Kind::Direct) return fmt::format("{} {}", mnemonic, callee.symbol);
  return fmt::format(
      "movq %rsp, %rbp; .cfi_def_cfa_register %rbp; andq $-16, %rsp; call {}; movq %rbp, %rsp; "
      ".cfi_def_cfa_register %rsp",
      callee.symbol);
}

std::string X86_64::reserve(Selection&, std::int64_t bytes) const {
  return fmt::format(
      "subq ${}, %r15; cmpq mincc_heap_limit(%rip), %r15; jb @aside; @aside:; call mincc_collect; @site:; "
      "jmp @back",
      bytes);
}

std::string X86_64::barrier(Selection& selection, const ir::Instruction& store) const {
  const std::string value = selection.use(store.operands[0]);
  const ValueId object = store.operands[1];
  std::string test;
  if (selection.constant(object)) {
    test = fmt::format("cmpq %r15, {}; jae @aside", value);
  } else if (selection.is_fresh(store.operands[0])) {
    test = fmt::format("cmpq %r15, {}; jb @aside", selection.use(object));
  } else {
    // Either test alone is hard to predict, but the two together seldom hold.
    test = fmt::format("xorl %r11d, %r11d; cmpq %r15, {}; cmovb {}, %r11; cmpq %r15, %r11; jae @aside",
                       selection.use(object), value);
  }
  return fmt::format("{}; @aside:; leaq {}, %r11; call mincc_remember; jmp @back", test,
                     address(selection, store));
}

}  // namespace mincc::target
