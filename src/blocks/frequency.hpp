// Guesses at how often each block runs, from the shape of the graph alone.
#pragma once

#include "blocks/loops.hpp"

namespace mincc::blocks {

/// The blocks from which every path ends in a Raise or an Unreachable or meets a block marked cold, and those
/// that are reached only through such blocks or through a landing block.
IdSet<Label> cold_blocks(const Function& function);

/// Runs for each call of the function: 1 for the entry, about 8 times more inside each loop, and next to
/// nothing for a cold block.
IdVector<Label, float> estimate_frequencies(const Function& function, const Loops& loops);

}  // namespace mincc::blocks
