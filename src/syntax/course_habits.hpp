// The phrases that MinCaml programs carry only to suit another compiler:
//     open MiniMLRuntime     let true = 1 in     let false = 0 in
#pragma once

#include "syntax/parse.hpp"
#include "syntax/token.hpp"

namespace mincc::syntax {

/// In MinCaml, removes them. In OCaml the last two are always type errors, so it suggests `--mincaml`.
void handle_course_habits(Tokens& lexed, Dialect dialect);

}  // namespace mincc::syntax
