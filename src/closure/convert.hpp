// Closure conversion: K-normal form to closure form.
#pragma once

#include "knormal/tree.hpp"

namespace mincc::closure {

/// Lifts every function out to `program.definitions`, and makes the calls of known functions direct.
void convert(knormal::Program& program);

}  // namespace mincc::closure
