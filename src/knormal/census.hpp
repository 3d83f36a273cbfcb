// How often, and how, each variable of a program is used.
#pragma once

#include "knormal/tree.hpp"

namespace mincc::knormal {

struct Usage {
  std::int32_t uses = 0;
  std::int32_t calls = 0;  ///< the uses as the function of an ApplyCls

  bool escapes() const { return uses > calls; }
  bool is_called_once() const { return uses == 1 && calls == 1; }
};

struct Census {
  IdVector<ir::ValueId, Usage> usage;
  IdVector<ir::ValueId, FunctionId> function;  ///< that a variable names, if any
  std::vector<FunctionId> functions;           ///< all that the program binds, outer ones first
  std::size_t size = 0;                        ///< in statements
};

/// The runtime's use of `program.uncaught` counts as one that escapes.
Census take_census(const Program& program);

}  // namespace mincc::knormal
