#include "machine/convention.hpp"

#include "blocks/call_graph.hpp"
#include "machine/reach.hpp"

namespace mincc::machine {

using blocks::ExitKind;

bool needs_site(const blocks::Function& function, const Summaries& summaries) {
  const auto may_collect_or_raise = [&](const ir::Instruction& instruction) {
    if (const ir::SymbolId callee = blocks::direct_callee(function, instruction))
      return summaries[callee].needs_site;
    const ir::Effects effects = ir::effects(instruction);
    return effects.collects || effects.raises;
  };
  return std::ranges::any_of(function.blocks, [&](const blocks::Block& block) {
    return block.exit.kind == ExitKind::Raise || std::ranges::any_of(block.body, may_collect_or_raise);
  });
}

void summarise(const Code& code, const std::function<bool(ir::SymbolId)>& is_in_group, Summary& summary) {
  const blocks::Function& function = code.function;
  const IdSet<Label> returning = reachable(function, Direction::Backward, [&](Label label) {
    return function[label].exit.kind == ExitKind::Ret || function[label].exit.kind == ExitKind::TailCall;
  });
  for (const Label label : code.labels()) {
    if (!returning.contains(label)) continue;
    if (function[label].caught) {
      summary.clobbers = RegisterSet::all();
      summary.collects = true;
    }
    for (const Instruction& instruction : code[label].instructions) {
      for (const Operand& operand : instruction.operands)
        if (!operand.is_use() && instruction.kind != Kind::Receive) summary.clobbers.insert(operand.reg);
      if (instruction.callee && is_in_group(instruction.callee)) continue;
      summary.clobbers |= instruction.clobbers;
      summary.collects |= instruction.collects || instruction.kind == Kind::Reserve;
    }
  }
}

}  // namespace mincc::machine
