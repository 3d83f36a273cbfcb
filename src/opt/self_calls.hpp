// What the passes that turn recursion into loops have in common.
#pragma once

#include <utility>

#include "blocks/call_graph.hpp"
#include "opt/context.hpp"

namespace mincc::opt {

inline bool is_self_call(const Function& function, const Instruction& instruction) {
  return blocks::direct_callee(function, instruction) == function.symbol;
}

/// Moves the code of the entry to a new block that has a Phi for each parameter, so that a jump to that block
/// starts the function again. Returns the block.
inline Label make_parameters_phis(Function& function) {
  const Label start = blocks::split_block(function, entry, 0);
  blocks::set_exit(function, entry, Exit::jump(start));
  for (ValueId& parameter : function.parameters) {
    const ValueId inside = std::exchange(parameter, variable_like(function, parameter));
    function[start].phis.push_back({Opcode::Phi, {inside}, {parameter}});
  }
  return start;
}

}  // namespace mincc::opt
