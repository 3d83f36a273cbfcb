// Remainders as masks: a remainder by a power of two needs no correction for the sign if it is only compared
// with 0. Nor does a division that such a test has shown to be exact.
//
//     if x mod 2 = 0 then x / 2 else ...     becomes     if x land 1 = 0 then x asr 1 else ...
//
// A remainder that is only compared with positive numbers keeps the sign bit in its mask.
#include "blocks/def_use.hpp"
#include "blocks/dominators.hpp"
#include "opt/interval.hpp"
#include "opt/orderings.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

/// The divisor of an instruction on Ints with this opcode, if that is a power of two; otherwise 0.
std::int64_t power_of_two(const Function& function, const Instruction& instruction, Opcode opcode) {
  if (instruction.opcode != opcode || function.values.type(instruction.result()) != Type::Int) return 0;
  const std::int64_t divisor = integer_value(function, instruction.operands[1]).value_or(0);
  return divisor > 0 && std::has_single_bit<std::uint64_t>(divisor) ? divisor : 0;
}

/// The constant that a use compares its value with, if it asks only whether the two are equal.
std::optional<std::int64_t> compared_with(const Function& function, const blocks::Use& use) {
  const Exit& exit = function[use.block].exit;
  const bool is_test =
      use.instruction ? ir::has_condition(use.instruction->opcode) : exit.kind == ExitKind::If;
  if (!is_test || use.operand != 0) return {};
  const Test test = use.instruction ? test_of(*use.instruction) : test_of(exit);
  return test.condition <= Condition::NotEqual ? integer_value(function, test.right) : std::nullopt;
}

class Masking {
 public:
  explicit Masking(Function& function)
      : function_(function), uses_(function), definitions_(function), dominators_(function) {}

  bool run() {
    for (const Label label : function_.labels()) {
      for (Instruction& instruction : function_[label].body) {
        if (const auto divisor = power_of_two(function_, instruction, Opcode::Mod))
          mask(instruction, divisor);
        if (const auto divisor = power_of_two(function_, instruction, Opcode::Div))
          if (is_multiple(instruction.operands[0], divisor, label))
            rewrite(instruction, Opcode::SAR, std::countr_zero<std::uint64_t>(divisor));
      }
    }
    return changed_;
  }

 private:
  void mask(Instruction& remainder, std::int64_t divisor) {
    bool all_zero = true, all_positive = true;
    for (const blocks::Use& use : uses_[remainder.result()]) {
      const std::int64_t other = compared_with(function_, use).value_or(-1);
      all_zero &= other == 0;
      all_positive &= other > 0;
    }
    if (all_zero || all_positive) rewrite(remainder, Opcode::And, (divisor - 1) | (all_zero ? 0 : least_int));
  }

  /// Whether a test shortly before block `label` found the low bits of `value` clear.
  bool is_multiple(ValueId value, std::int64_t divisor, Label label) const {
    constexpr int most_steps = 4;
    for (int step = 0; label && step < most_steps; ++step, label = dominators_.parent(label)) {
      const auto test = test_on_entry(function_, label);
      if (!test || test->condition != Condition::Equal || integer_value(function_, test->right) != 0)
        continue;
      const Instruction* bits = definitions_.made_by(Opcode::And, test->left);
      if (bits && bits->operands[0] == value && integer_value(function_, bits->operands[1]) == divisor - 1)
        return true;
    }
    return false;
  }

  void rewrite(Instruction& instruction, Opcode opcode, std::int64_t right) {
    instruction.opcode = opcode;
    instruction.operands[1] = function_.values.integer(right);
    changed_ = true;
  }

  Function& function_;
  const blocks::Uses uses_;
  const blocks::Definitions definitions_;
  const blocks::Dominators dominators_;
  bool changed_ = false;
};

}  // namespace

bool mask_remainders(Function& function, Context&) {
  const auto could_gain = [&](const Instruction& each) {
    return power_of_two(function, each, Opcode::Mod) != 0;
  };
  return has_instruction(function, could_gain) && Masking(function).run();
}

}  // namespace mincc::opt
