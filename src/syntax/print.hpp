// A syntax tree as text, for `--emit syntax`.
#pragma once

#include <string>

#include "syntax/tree.hpp"

namespace mincc::syntax {

std::string print(const Tree& tree);

}  // namespace mincc::syntax
