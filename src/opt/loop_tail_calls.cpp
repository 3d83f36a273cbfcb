// Self tail calls as loops: a function that ends by calling itself jumps back to its start instead.
//
//     f(n):  ...; TailCall f(m)     becomes     f(n0):  Jump start;   start: n = Phi n0, m; ...; Jump start
#include "opt/passes.hpp"
#include "opt/self_calls.hpp"

namespace mincc::opt {

bool loop_tail_calls(Function& function, Context&) {
  const auto calls_itself = [&](const Block& block) {
    return block.exit.kind == ExitKind::TailCall && is_self_call(function, block.body.back());
  };
  if (std::ranges::none_of(function.blocks, calls_itself)) return false;

  const Label start = make_parameters_phis(function);
  for (const Label label : function.labels()) {
    Block& block = function[label];
    if (!calls_itself(block)) continue;
    const ir::Values& operands = block.body.back().operands;
    blocks::add_predecessor(function[start], label, ir::Values(operands.begin() + 1, operands.end()));
    block.body.pop_back();
    block.exit = Exit::jump(start);
  }
  blocks::renumber(function);
  return true;
}

}  // namespace mincc::opt
