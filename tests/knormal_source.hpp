// For the tests of passes over trees: a program's text in, the text of its tree out.
#pragma once

#include "checked_source.hpp"
#include "knormal/normalise.hpp"
#include "knormal/passes.hpp"
#include "knormal/print.hpp"
#include "knormal/verify.hpp"
#include "mono/monomorphise.hpp"

namespace mincc::tests {

using TreePass = void (*)(knormal::Program&);

inline void simplify(knormal::Program& program) { knormal::simplify(program, nullptr); }

/// Verifies the tree after each pass. In `text`, `keep x` is `x`, but no pass can know that or remove it.
inline knormal::Program tree_after(const std::vector<TreePass>& passes, const std::string& text) {
  const CheckedSource source("let keep = Sys.opaque_identity;; " + text);
  mono::Program ground = mono::monomorphise(source.program(), source.sources);
  knormal::Program program = knormal::normalise(ground, knormal::BoundsChecks::On);
  for (const TreePass pass : passes) {
    pass(program);
    knormal::verify(program);
  }
  return program;
}

/// The top-level function called `name`, with the functions inside it.
inline std::string text_of(const knormal::Program& program, const std::string& name) {
  const Listing listing = knormal::print(program);
  const auto section = std::ranges::find(listing.sections, name, &Listing::Section::title);
  REQUIRE(section != listing.sections.end());
  const std::size_t end = section + 1 == listing.sections.end() ? listing.text.size() : section[1].offset;
  return listing.text.substr(section->offset, end - section->offset);
}

/// The function `f` that `text` defines, after `passes`.
inline std::string f_after(const std::vector<TreePass>& passes, const std::string& text) {
  return text_of(tree_after(passes, text + ";; keep f"), "f");
}

}  // namespace mincc::tests
