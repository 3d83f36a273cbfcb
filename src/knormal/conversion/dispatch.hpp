// Turns a choice among ranges of integers into comparisons and jump tables: a binary search that stops at a
// table wherever the ranges left are many and close together.
#pragma once

#include "knormal/conversion/emitter.hpp"
#include "mono/tree.hpp"

namespace mincc::knormal {

/// Emits the code of an arm, given its index. It is called at most once for each.
using EmitArm = std::function<ir::Values(std::uint32_t)>;

/// `ranges` are in increasing order, and `subject` is sure to be in one of them.
ir::Values dispatch(Emitter& emitter, ir::ValueId subject, std::vector<mono::Case::Range> ranges,
                    const ir::Types& results, const EmitArm& emit_arm);

}  // namespace mincc::knormal
