// Uses range analysis to remove the bounds checks that cannot fail, to settle other tests, and to divide by
// a power of two without correcting for the sign.
//
//     for i = 0 to length - 1:  Check Below i, length;  h = Div i, 2     becomes     h = SAR i, 1
//
// Leaves the edges alone: a settled test becomes a test of constants, for `simplify_branches`.
#include "opt/orderings.hpp"
#include "opt/passes.hpp"
#include "opt/ranges.hpp"

namespace mincc::opt {
namespace {

bool could_gain(const Instruction& instruction) {
  return instruction.opcode == Opcode::Check || instruction.opcode == Opcode::Div ||
         instruction.opcode == Opcode::Mod;
}

void settle_test(Function& function, const RangeFacts::SettledTest& settled) {
  Block& block = function[settled.block];
  const Test test = constant_test(function, settled.holds);
  if (settled.position == block.body.size()) return set_test(block.exit, test);
  Instruction& instruction = block.body[settled.position];
  if (instruction.opcode == Opcode::Check && settled.holds) return blocks::erase(instruction);
  set_test(instruction, test);
}

bool divide_by_shifting(Function& function, Instruction& division) {
  const std::int64_t divisor = integer_value(function, division.operands[1]).value_or(0);
  if (divisor <= 0 || !std::has_single_bit<std::uint64_t>(divisor)) return false;
  const bool is_quotient = division.opcode == Opcode::Div;
  division.opcode = is_quotient ? Opcode::SLR : Opcode::And;
  division.operands[1] =
      function.values.integer(is_quotient ? std::countr_zero<std::uint64_t>(divisor) : divisor - 1);
  return true;
}

}  // namespace

bool use_ranges(Function& function, Context&) {
  if (!has_instruction(function, could_gain)) return false;

  const RangeFacts facts = analyse_ranges(function);
  bool changed = !facts.settled_tests.empty();
  for (const RangeFacts::SettledTest& settled : facts.settled_tests) settle_test(function, settled);
  for (Block& block : function.blocks)
    for (Instruction& instruction : block.body)
      if (!instruction.results.empty() && facts.natural_divisions.contains(instruction.result()))
        changed |= divide_by_shifting(function, instruction);
  blocks::remove_erased(function);
  return changed;
}

}  // namespace mincc::opt
