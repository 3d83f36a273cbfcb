// Match checking: finds a value that no case matches, and the cases that no value reaches.
#pragma once

#include "typing/tree.hpp"

namespace mincc::typing {

struct Coverage {
  bool is_exhaustive = true;
  std::string example;  ///< a value that is not matched; empty if the cases were too intricate to find out
  std::vector<std::size_t> unused_cases;
};

Coverage check_coverage(Program& program, const std::vector<Case>& cases);

}  // namespace mincc::typing
