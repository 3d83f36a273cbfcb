// Dead code: removes the instructions that no effect and no block exit depends on.
//
//     a = Mul x, x;  b = Add a, 1;  Ret x     becomes     Ret x
//
// It marks what is needed instead of counting users, because a loop counter that only feeds its own Phi
// always has a user. Leaves the edges alone. Linear time.
#include "blocks/def_use.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {

bool remove_dead_code(Function& function, Context& context) {
  const auto must_run = [&](const Block& block, const Instruction& instruction) {
    if (!ir::effects(instruction).observable()) return false;
    return (block.ends_in_call() && &instruction == &block.body.back()) ||
           context.behaviour(function, instruction).observable();
  };
  IdSet<ValueId> needed(function.values.size());
  std::vector<ValueId> pending;
  const auto need = [&](const ir::Values& values) {
    for (const ValueId value : values)
      if (needed.insert(value)) pending.push_back(value);
  };
  for (const Block& block : function.blocks) {
    need(block.exit.operands);
    for (const Instruction& instruction : block.body)
      if (must_run(block, instruction)) need(instruction.operands);
  }
  const blocks::Definitions definitions(function);
  while (!pending.empty()) {
    const Instruction* definition = definitions.instruction(pending.back());
    pending.pop_back();
    if (definition) need(definition->operands);
  }

  bool changed = false;
  for (Block& block : function.blocks) {
    for (auto* instructions : {&block.phis, &block.body}) {
      for (Instruction& instruction : *instructions) {
        const auto is_needed = [&](ValueId result) { return needed.contains(result); };
        if (std::ranges::any_of(instruction.results, is_needed) || must_run(block, instruction)) continue;
        blocks::erase(instruction);
        changed = true;
      }
    }
  }
  if (changed) blocks::remove_erased(function);
  return changed;
}

}  // namespace mincc::opt
