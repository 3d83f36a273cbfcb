// Stack frames.
#pragma once

#include "machine/target.hpp"

namespace mincc::machine {

/// Adds OpenFrame and CloseFrame to allocated code, and sets `starts_with_frame`.
void place_frame(Code& code);

/// Drops the OpenFrames and CloseFrames of a frame that is only the return address that a call pushed.
void drop_empty_frame(Code& code, const FrameRules& rules);

/// The bytes of stack that the function holds, its return address included, with its frame open or closed.
std::int64_t frame_bytes(const Code& code, const FrameRules& rules, bool is_open);

}  // namespace mincc::machine
