// Writes one function's assembly.
#pragma once

#include "machine/emit/sites.hpp"
#include "machine/layout.hpp"

namespace mincc::machine {

/// What all the functions of a program are written to.
struct Output {
  const Target& target;
  SymbolTable& symbols;
  Writer& writer;
  SiteTable& sites;
};

void write_function(const Code& code, const Layout& layout, const Output& output);

}  // namespace mincc::machine
