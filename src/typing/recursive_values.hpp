// Refuses a `let rec` that would read a value before it exists. `let rec ones = 1 :: ones` only stores its
// name, and `let rec f x = f x` delays it; `let rec n = n + 1` needs it at once. The rules are OCaml's.
#pragma once

#include "typing/tree.hpp"

namespace mincc::typing {

void check_recursive_values(const Program& program, const Let& let);

}  // namespace mincc::typing
