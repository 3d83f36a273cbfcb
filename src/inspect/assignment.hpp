// `mincc check-alloc`: checks a register assignment that somebody else made for a program's blocks.
//
// An assignment has a line `@function variable place` for each variable; `#` starts a comment. A place is any
// word. One that starts with `slot` is in memory, and any other is a register. Calls preserve every place.
#pragma once

#include "blocks/function.hpp"

namespace mincc::inspect {

/// Throws a CompileError unless every variable has a place that no other is given while it is live.
/// If `most_registers` is not 0, a function may use only that many for floats, and that many for the rest.
void check_assignment(const blocks::Program& program, const SourceFile& assignment,
                      std::size_t most_registers);

}  // namespace mincc::inspect
