// Cuts a file into tokens. Operators are greedy, as in OCaml: `x=-1` has the operator `=-`.
#pragma once

#include "syntax/parse.hpp"
#include "syntax/token.hpp"

namespace mincc::syntax {

Tokens lex(const SourceFile& file, Dialect dialect);

}  // namespace mincc::syntax
