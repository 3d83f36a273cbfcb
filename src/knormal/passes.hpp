// The optimisations on K-normal form. Each is described at the top of its own file, in simplify/ or passes/.
// The others leave tidying to `simplify`, and mostly exist to give it something to do.
#pragma once

#include "knormal/tree.hpp"
#include "support/remark.hpp"

namespace mincc::knormal {

void split_groups(Program& program);
void simplify(Program& program, Remarks* remarks);
void bind_static_arguments(Program& program);
void uncurry(Program& program);
void contify(Program& program);
void loop_under_constructors(Program& program, Remarks* remarks);
void share_partial_applications(Program& program);

}  // namespace mincc::knormal
