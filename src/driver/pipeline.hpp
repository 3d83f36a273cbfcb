// The whole compiler: the stages and the passes, in order.
#pragma once

#include <string>

#include "driver/inputs.hpp"
#include "driver/session.hpp"

namespace mincc::driver {

/// Returns the program's assembly, or nothing if --emit stopped it at an earlier stage.
std::string compile(Session& session, const Inputs& inputs);

/// For --list-passes.
std::string describe_passes();

}  // namespace mincc::driver
