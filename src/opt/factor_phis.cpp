// Phi factoring: when each way into a block computes the same thing for a Phi, the block computes it itself.
// A loop written with several tail calls steps its counter before each of them, and only after this pass
// does it have a counter that the other passes can see.
//
//     a: x = Add i, 1; Jump c;   b: y = Add i, 1; Jump c;   c: next = Phi a: x, b: y
//     becomes     c: next = Add i, 1
//
// The operands reach the block by every way, so their definitions dominate it.
#include "blocks/def_use.hpp"
#include "blocks/loops.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

/// The cheap instruction that makes each operand of `phi`, if there is one.
const Instruction* common_definition(const Instruction& phi, const blocks::Definitions& definitions) {
  const Instruction* first = definitions.instruction(phi.operands.front());
  if (!first || (first->opcode != Opcode::Add && first->opcode != Opcode::Sub)) return nullptr;
  const auto is_alike = [&](ValueId operand) {
    const Instruction* other = definitions.made_by(first->opcode, operand);
    return other && other->operands == first->operands;
  };
  return std::ranges::all_of(phi.operands, is_alike) ? first : nullptr;
}

}  // namespace

bool factor_phis(Function& function, Context&) {
  if (!blocks::has_cycle(function)) return false;
  const blocks::Definitions definitions(function);
  std::vector<std::pair<Label, Instruction>> factored;
  for (const Label label : function.labels()) {
    for (Instruction& phi : function[label].phis) {
      if (const Instruction* common = common_definition(phi, definitions)) {
        factored.emplace_back(label, *common).second.results = phi.results;
        blocks::erase(phi);
      }
    }
  }
  if (factored.empty()) return false;
  for (auto& [label, instruction] : factored)
    function[label].body.insert(function[label].body.begin(), std::move(instruction));
  blocks::remove_erased(function);
  return true;
}

}  // namespace mincc::opt
