// `mincc check --strict`: is a well-typed program textbook MinCaml?
#pragma once

#include <vector>

#include "support/diagnostic.hpp"
#include "syntax/tree.hpp"
#include "typing/tree.hpp"

namespace mincc::typing {

/// An error for each way in which `tree`, whose typed form is `program`, goes beyond textbook MinCaml.
std::vector<Diagnostic> check_strict(const syntax::Tree& tree, const Program& program,
                                     const Sources& sources);

}  // namespace mincc::typing
