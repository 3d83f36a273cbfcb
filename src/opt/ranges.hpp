// Range analysis: which tests on Ints always go one way, and which dividends are never negative.
#pragma once

#include "opt/context.hpp"

namespace mincc::opt {

struct RangeFacts {
  struct SettledTest {
    Label block;
    std::size_t position;  ///< in the body; its size for the exit
    bool holds;
  };
  std::vector<SettledTest> settled_tests;
  /// The results of the Divs and Mods whose left operand is not negative.
  IdSet<ValueId> natural_divisions;
};

RangeFacts analyse_ranges(const Function& function);

}  // namespace mincc::opt
