// `mincc explore`: compiles a program while recording every stage, and makes a page of the recording.
#pragma once

#include <string>

#include "driver/inputs.hpp"
#include "driver/session.hpp"

namespace mincc::driver {

/// One HTML file that needs nothing else.
std::string explorer_page(Session& session, const Inputs& inputs);

}  // namespace mincc::driver
