// Shows the monomorphic program: a copy of each function for each of its types, and matches as simple tests.
#pragma once

#include "mono/tree.hpp"
#include "support/listing.hpp"

namespace mincc::mono {

/// Types are expanded on demand, which is why the program is not const.
Listing print(Program& program);

}  // namespace mincc::mono
