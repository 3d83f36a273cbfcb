// What the optimiser did to a piece of source, for `--remarks`.
#pragma once

#include <string>
#include <vector>

#include "support/source.hpp"

namespace mincc {

struct Remark {
  Location location;
  std::string message;
};

/// Passes take a pointer to this, which is null when nobody asked.
using Remarks = std::vector<Remark>;

}  // namespace mincc
