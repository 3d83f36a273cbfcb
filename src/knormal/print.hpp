// The text of K-normal form, closure form and virtual assembly.
#pragma once

#include "knormal/tree.hpp"
#include "support/listing.hpp"

namespace mincc::knormal {

/// The static data that the program uses, then its functions if they have been lifted out, then `main`.
Listing print(const Program& program);

}  // namespace mincc::knormal
