// `mincc check --strict`: is a well-typed program textbook MinCaml?
#pragma once

#include <vector>

#include "support/diagnostic.hpp"
#include "syntax/tree.hpp"

namespace mincc::typing {

/// An error for each way in which `tree`, which is well typed, goes beyond textbook MinCaml.
std::vector<Diagnostic> check_strict(const syntax::Tree& tree);

}  // namespace mincc::typing
