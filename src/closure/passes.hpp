// The optimisations around closure conversion. Each is described at the top of its own file.
#pragma once

#include "knormal/tree.hpp"

namespace mincc::closure {

// Before it.
void flatten(knormal::Program& program);
void find_call_targets(knormal::Program& program);

// After it.
void call_directly(knormal::Program& program);
void remove_unused_arguments(knormal::Program& program);

}  // namespace mincc::closure
