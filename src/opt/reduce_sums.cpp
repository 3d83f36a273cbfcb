// Modular sums: in `(a + b) mod m`, a and b are usually remainders themselves, as in a ring buffer or a count
// modulo a prime. One subtraction is then enough, so a loop tries that first, and divides only if it fails.
//
//     r = Mod s, m     becomes     t = if s < m then s else s - m;   r = if 0 <= t < m then t else Mod s, m
#include "blocks/def_use.hpp"
#include "blocks/loops.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

/// A small constant is more often the modulus of large sums. Above the other limit, `s - m` could wrap.
constexpr std::int64_t least_constant_modulus = 1 << 16, modulus_limit = std::int64_t{1} << 60;

/// A product, as in a hash or a random number, is seldom within twice the modulus.
bool has_large_term(ValueId value, ValueId modulus, const blocks::Definitions& definitions, int depth) {
  const Instruction* term = definitions.instruction(value);
  if (!term || value == modulus) return false;
  if (term->opcode != Opcode::Add && term->opcode != Opcode::Sub)
    return term->opcode == Opcode::Mul || term->opcode == Opcode::SLL || term->opcode == Opcode::Xor;
  return depth == 0 || has_large_term(term->operands[0], modulus, definitions, depth - 1) ||
         has_large_term(term->operands[1], modulus, definitions, depth - 1);
}

bool is_modular_sum(const Function& function, const Instruction& instruction,
                    const blocks::Definitions& definitions) {
  constexpr int deepest_sum = 3;
  if (instruction.opcode != Opcode::Mod || function.values.type(instruction.result()) != Type::Int)
    return false;
  const auto modulus = integer_value(function, instruction.operands[1]);
  if (modulus && (*modulus < least_constant_modulus || *modulus >= modulus_limit)) return false;
  return definitions.made_by(Opcode::Add, instruction.operands[0]) &&
         !has_large_term(instruction.operands[0], instruction.operands[1], definitions, deepest_sum);
}

void try_subtraction(Function& function, Label label, std::size_t position) {
  const Label rest = blocks::split_block(function, label, position + 1);
  const Instruction remainder = function[label].body.back();
  function[label].body.pop_back();
  const ValueId result = remainder.result(), sum = remainder.operands[0], modulus = remainder.operands[1];
  const Location location = remainder.location;

  const Label divide = blocks::add_block(function), subtract = blocks::add_block(function);
  blocks::set_exit(
      function, label,
      Exit::branch(Condition::Below, modulus, function.values.integer(modulus_limit), subtract, divide));
  const ValueId less = blocks::append(function, subtract, Opcode::Sub, Type::Int, {sum, modulus}, location);
  const ValueId guess =
      blocks::append(function, subtract, Opcode::Select, Type::Int, {sum, modulus, sum, less}, location);
  function[subtract].body.back().condition = Condition::Below;
  blocks::set_exit(function, subtract, Exit::branch(Condition::Below, guess, modulus, rest, divide));

  const ValueId exact = blocks::append(function, divide, Opcode::Mod, Type::Int, {sum, modulus}, location);
  function[divide].is_cold = true;
  blocks::set_exit(function, divide, Exit::jump(rest));
  function[rest].phis.push_back({Opcode::Phi, {result}, {guess, exact}});
}

}  // namespace

bool reduce_sums(Function& function, Context&) {
  const auto is_remainder = [](const Instruction& each) { return each.opcode == Opcode::Mod; };
  if (!blocks::has_cycle(function) || !has_instruction(function, is_remainder)) return false;
  const blocks::Loops loops(function, blocks::Dominators(function));
  const blocks::Definitions definitions(function);
  std::vector<std::pair<Label, std::size_t>> sums;
  for (const Label label : function.labels()) {
    const blocks::LoopId loop = loops.innermost(label);
    if (!loop || function[loops[loop].header].is_cold) continue;
    // The last first, so that splitting the block does not move the others.
    for (std::size_t position = function[label].body.size(); position-- > 0;)
      if (is_modular_sum(function, function[label].body[position], definitions))
        sums.emplace_back(label, position);
  }
  for (const auto& [label, position] : sums) try_subtraction(function, label, position);
  blocks::renumber(function);
  return !sums.empty();
}

}  // namespace mincc::opt
