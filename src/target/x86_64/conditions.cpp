// x86-64: comparisons, and the three things that consume them: branches, truth values and choices.
#include <utility>

#include "target/x86_64/operands.hpp"
#include "target/x86_64/x86_64.hpp"

namespace mincc::target {
namespace {

using namespace x86;
using ir::Condition;
using ir::Opcode;
using ir::Type;
using ir::ValueId;
using machine::Selection;
using machine::Width;

struct ConditionCodes {
  std::string_view integer;    ///< the suffix after cmp
  std::string_view floating;   ///< the suffix after vucomisd, if one will do
  std::string_view predicate;  ///< of vcmp
};

ConditionCodes codes(Condition condition) {
  constexpr std::array<ConditionCodes, ir::condition_count> table{{
      {"e", "e", "eq"},     // Equal
      {"ne", "ne", "neq"},  // NotEqual
      {"l", "", "lt"},      // Less
      {"le", "", "le"},     // LessEqual
      {"g", "a", "gt"},     // Greater
      {"ge", "ae", "ge"},   // GreaterEqual
      {"b"},                // Below
      {"be"},               // BelowEqual
      {"a"},                // Above
      {"ae"},               // AboveEqual
      {"", "", "nlt"},      // NotLess
      {"", "", "nle"},      // NotLessEqual
      {"", "be", "ngt"},    // NotGreater
      {"", "b", "nge"},     // NotGreaterEqual
  }};
  return table[static_cast<std::size_t>(condition)];
}

bool is_equality(Condition condition) {
  return condition == Condition::Equal || condition == Condition::NotEqual;
}

/// An instruction that sets the flags, and how to read them.
struct Flags {
  std::string compare;
  std::string_view if_true, if_false;
  /// Floats are equal only if the parity flag, which a NaN sets, is clear too.
  bool needs_parity = false;
};

Flags compare_floats(Selection& selection, Condition condition, ValueId left, ValueId right) {
  if (codes(condition).floating.empty())
    return compare_floats(selection, ir::swapped(condition), right, left);
  return {fmt::format("vucomisd {}, {}", register_or_memory(selection, right), selection.use(left)),
          codes(condition).floating, codes(ir::negated(condition, Type::Float)).floating,
          is_equality(condition)};
}

/// Compares a byte or a tag where it lies.
std::optional<std::string> compare_narrow(Selection& selection, ValueId left, std::int64_t n) {
  if (n < 0 || n > INT8_MAX) return std::nullopt;
  if (const ir::Instruction* load = selection.producer(Opcode::BLd, left))
    return fmt::format("cmpb ${}, {}", n, address(selection, *load));
  if (const ir::Instruction* tag = selection.producer(Opcode::Tag, left))
    return fmt::format("cmpw ${}, -8({})", n, selection.use(tag->operands[0]));
  return std::nullopt;
}

std::string compare_with_zero(Selection& selection, ValueId value) {
  const ir::Instruction* mask = selection.producer(Opcode::And, value);
  if (!mask) return fmt::format("testq {0}, {0}", selection.use(value));
  const auto bits = immediate(selection, mask->operands[1]);
  return fmt::format("testq {}, {}", bits ? *bits : selection.use(mask->operands[1]),
                     register_or_memory(selection, mask->operands[0]));
}

std::string compare_integers(Selection& selection, Condition condition, ValueId left, ValueId right) {
  const auto n = selection.bits(right);
  if (n && is_equality(condition))
    if (const auto narrow = compare_narrow(selection, left, *n)) return *narrow;
  if (n == 0 && !is_load(selection, left)) return compare_with_zero(selection, left);
  if (const auto constant = immediate(selection, right))
    return fmt::format("cmpq {}, {}", *constant, register_or_memory(selection, left));
  if (is_load(selection, left))
    return fmt::format("cmpq {}, {}", selection.use(right), register_or_memory(selection, left));
  return fmt::format("cmpq {}, {}", register_or_memory(selection, right), selection.use(left));
}

Flags compare(Selection& selection, Condition condition, ValueId left, ValueId right) {
  if (selection.type(left) == Type::Float) return compare_floats(selection, condition, left, right);
  if (selection.constant(left) && !selection.constant(right))
    return compare(selection, ir::swapped(condition), right, left);
  return {compare_integers(selection, condition, left, right), codes(condition).integer,
          codes(ir::negated(condition, Type::Word)).integer};
}

/// vminsd and vmaxsd are exactly `a < b ? a : b` and `a > b ? a : b`.
bool select_extreme(Selection& selection, const ir::Instruction& choice) {
  Condition condition = choice.condition;
  ValueId left = choice.operands[0], right = choice.operands[1];
  ValueId yes = choice.operands[2], no = choice.operands[3];
  if (condition == Condition::NotLess || condition == Condition::NotGreater) {
    condition = ir::negated(condition, Type::Float);
    std::swap(yes, no);
  }
  if (yes == right) {
    condition = ir::swapped(condition);
    std::swap(left, right);
  }
  if (yes != left || no != right || (condition != Condition::Less && condition != Condition::Greater))
    return false;
  selection.emit("{} {}, {}, {}", condition == Condition::Less ? "vminsd" : "vmaxsd",
                 selection.use_anywhere(right), selection.use(left), selection.define(choice.result()));
  return true;
}

void select_float_choice(Selection& selection, const ir::Instruction& choice) {
  if (select_extreme(selection, choice)) return;
  const ValueId left = choice.operands[0], right = choice.operands[1];
  const ValueId mask = selection.temporary(Type::Float);
  if (selection.type(left) == Type::Float) {
    selection.emit("vcmp{}sd {}, {}, {}", codes(choice.condition).predicate,
                   register_or_memory(selection, right), selection.use(left), selection.define(mask));
  } else {
    const Flags flags = compare(selection, choice.condition, left, right);
    selection.emit("xorl %r11d, %r11d; {}; set{} %r11b; negq %r11; vmovq %r11, {}", flags.compare,
                   flags.if_true, selection.define(mask));
  }
  selection.emit("vblendvpd {}, {}, {}, {}", selection.use(mask), selection.use(choice.operands[2]),
                 selection.use(choice.operands[3]), selection.define(choice.result()));
}

/// Ranks the inputs that `result` could overwrite. A constant needs a new register anyway.
int overwrite_cost(const Selection& selection, ValueId result, ValueId input) {
  if (selection.flows_into(result, input)) return 0;
  return selection.constant(input) || selection.has_one_use(input) ? 1 : 2;
}

}  // namespace

std::string X86_64::branch(Selection& selection, Condition condition, ValueId left, ValueId right) const {
  const Flags flags = compare(selection, condition, left, right);
  if (!flags.needs_parity)
    return fmt::format("{}; j<{}|{}> @target", flags.compare, flags.if_true, flags.if_false);
  constexpr std::string_view if_equal = "jne 1f; jnp @target; 1:", if_unequal = "jne @target; jp @target";
  return condition == Condition::Equal ? fmt::format("{}; <{}|{}>", flags.compare, if_equal, if_unequal)
                                       : fmt::format("{}; <{}|{}>", flags.compare, if_unequal, if_equal);
}

void X86_64::select_comparison(Selection& selection, const ir::Instruction& comparison) {
  const Flags flags =
      compare(selection, comparison.condition, comparison.operands[0], comparison.operands[1]);
  const std::string whole = selection.define_early(comparison.result(), Width::Low32);
  const std::string low = selection.define_early(comparison.result(), Width::Low8);
  const std::string parity = !flags.needs_parity                        ? ""
                             : comparison.condition == Condition::Equal ? "; setnp %r11b; andb %r11b, " + low
                                                                        : "; setp %r11b; orb %r11b, " + low;
  selection.emit("xorl {0}, {0}; {1}; set{2} {3}{4}", whole, flags.compare, flags.if_true, low, parity);
}

void X86_64::select_choice(Selection& selection, const ir::Instruction& choice) {
  if (selection.type(choice.result()) == Type::Float) return select_float_choice(selection, choice);
  const Flags flags = compare(selection, choice.condition, choice.operands[0], choice.operands[1]);
  ValueId moved = choice.operands[2], kept = choice.operands[3];
  const bool moves_if_false = flags.needs_parity ? choice.condition == Condition::Equal
                                                 : overwrite_cost(selection, choice.result(), moved) <
                                                       overwrite_cost(selection, choice.result(), kept);
  if (moves_if_false) std::swap(moved, kept);
  const std::string operands =
      (selection.constant(moved) ? selection.use(moved) : selection.use_anywhere(moved)) + ", " +
      selection.update(choice.result(), kept);
  selection.emit("{}; cmov{} {}{}", flags.compare, moves_if_false ? flags.if_false : flags.if_true, operands,
                 flags.needs_parity ? "; cmovp " + operands : "");
}

}  // namespace mincc::target
