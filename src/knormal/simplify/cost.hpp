// The simplifier's cost model: which calls are worth inlining.
#pragma once

#include <span>

#include "knormal/simplify/knowledge.hpp"

namespace mincc::knormal {

struct CallSite {
  const Closure& callee;
  std::span<const ir::ValueId> arguments;
  ClosureId caller;
};

/// For the only call of a function that is still Waiting: whether to move its body to the call.
bool is_worth_moving(const CallSite& call, const Program& program, Knowledge& known);

/// For a call of a function that is Done: whether to copy its body to the call.
bool is_worth_copying(const CallSite& call, const Program& program, Knowledge& known);

}  // namespace mincc::knormal
