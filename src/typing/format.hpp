// Format literals, rewritten to calls of the library.
#pragma once

#include <string_view>

#include "syntax/tree.hpp"

namespace mincc::typing::formats {

/// Who may be given the format. Only their half of it is made, so a program that prints loads no scanner.
enum class FormatUse { Print, Scan, Both };

/// A closed expression, to be typed in the library's scope.
struct ExpandedFormat {
  syntax::Tree tree;
  syntax::ExprId root;
};

/// Every node is at `location`, the literal's. Throws CompileError if `text` is not a format.
ExpandedFormat expand_format(std::string_view text, Location location, FormatUse use = FormatUse::Print);

}  // namespace mincc::typing::formats
