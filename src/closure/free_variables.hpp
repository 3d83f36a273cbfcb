// What each group of functions uses from outside, and which functions are used as values.
#pragma once

#include "knormal/tree.hpp"

namespace mincc::closure {

struct FreeVariables {
  /// Keyed by the first function of a LetRec: the variables from outside that its functions use, in order of
  /// id. Globals are left out.
  IdVector<knormal::FunctionId, std::vector<ir::ValueId>> of_group;
  /// The variables that `main` binds outside all loops, so at most once in a run, and that functions use.
  IdSet<ir::ValueId> globals;
  /// The variables that are used other than by calling them.
  IdSet<ir::ValueId> escaping;
};

/// Takes time in proportion to the program and the result.
FreeVariables find_free_variables(const knormal::Program& program);

}  // namespace mincc::closure
