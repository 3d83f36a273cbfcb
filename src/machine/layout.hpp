// The order of blocks in memory.
#pragma once

#include "blocks/loops.hpp"
#include "machine/code.hpp"

namespace mincc::machine {

struct Layout {
  /// Starts with the entry. Leaves out the blocks that would do nothing but jump.
  std::vector<Label> order;
  /// Where a jump to each block really goes.
  IdVector<Label, Label> destination;
  /// The blocks that are written out again in place of each jump to them.
  IdSet<Label> copied;
  /// The blocks that come first in an innermost loop, and are worth aligning.
  IdSet<Label> loop_tops;
};

/// Needs allocated code, with its frame.
Layout lay_out(const Code& code, const blocks::Loops& loops);

}  // namespace mincc::machine
