// Blocks on their way in and out of the compiler, as text: .ir inputs, --pipe-through, --emit blocks or cfg.
#pragma once

#include "blocks/function.hpp"
#include "driver/session.hpp"

namespace mincc::driver {

/// Reads and verifies a .ir file.
blocks::Program read_blocks(Session& session, const std::string& path);

/// What the user's command makes of `program`, verified.
blocks::Program pipe_through(Session& session, const blocks::Program& program);

/// Like Session::reached, for both views of the optimised blocks.
bool reached_blocks(Session& session, const blocks::Program& program);

}  // namespace mincc::driver
