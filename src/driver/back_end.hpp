// From lowered blocks to assembly, and the views of register allocation on the way.
#pragma once

#include "blocks/function.hpp"
#include "driver/session.hpp"

namespace mincc::driver {

std::string generate_code(Session& session, blocks::Program program);

}  // namespace mincc::driver
