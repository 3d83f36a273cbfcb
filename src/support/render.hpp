// Diagnostics as the user sees them:
//     prog.ml:3:9: error: this has type float, but int was expected
//         3 | let x = 1.5 + y
//           |         ^^^
//     hint: floats are added with +.
#pragma once

#include <string>

#include "support/diagnostic.hpp"
#include "support/source.hpp"

namespace mincc {

enum class Colour { Off, On };

/// The diagnostic with its source lines, notes and hints. Ends in a newline.
std::string render(const Diagnostic& diagnostic, const Sources& sources, Colour colour = Colour::Off);

}  // namespace mincc
