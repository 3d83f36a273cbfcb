// What the type checker says of a program's text.
#pragma once

#include "checked_source.hpp"
#include "typing/print.hpp"

namespace mincc::tests {

/// The first error's message, or else the type of the last variable that `text` defines.
inline std::string verdict(const std::string& text) {
  const CheckedSource source(text);
  if (!source.checked.program) return source.checked.diagnostics.front().message;
  const std::string listing = typing::print(source.program()).text;
  const std::size_t colon = listing.rfind(" : ");
  return colon == std::string::npos ? "" : listing.substr(colon + 3, listing.size() - colon - 4);
}

inline bool accepts(const std::string& text) { return CheckedSource(text).checked.program.has_value(); }

}  // namespace mincc::tests
