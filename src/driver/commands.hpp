// The commands of `mincc`, from the command line to the exit status.
#pragma once

#include "driver/options.hpp"

namespace mincc::driver {

/// Does what the arguments say, reports any error, and returns the exit status.
int run_command_line(const Words& arguments);

}  // namespace mincc::driver
