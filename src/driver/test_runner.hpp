// `mincc test`: runs golden tests in parallel and reports on them.
#pragma once

#include "driver/options.hpp"

namespace mincc::driver {

/// Returns the exit status: 0 if every case passed, else 1.
int run_tests(const Options& options);

}  // namespace mincc::driver
