// The optimisations on K-normal form. Each is described at the top of its own file, in simplify/ or passes/.
// The others leave tidying to `simplify`, and mostly exist to give it something to do.
#pragma once

#include "knormal/tree.hpp"
#include "support/remark.hpp"

namespace mincc::knormal {

void simplify(Program& program, Remarks* remarks);
void bind_static_arguments(Program& program, Remarks* remarks);
void uncurry(Program& program, Remarks* remarks);
void contify(Program& program, Remarks* remarks);
void loop_under_constructors(Program& program, Remarks* remarks);

}  // namespace mincc::knormal
