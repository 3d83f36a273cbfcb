// Type checking: syntax trees to one typed program.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/diagnostic.hpp"
#include "syntax/parse.hpp"
#include "typing/tree.hpp"

namespace mincc::typing {

/// One of the user's files. The trees must outlive the call to `check`.
struct Unit {
  Name module;  ///< "Main" for main.ml
  const syntax::Tree* implementation;
  const syntax::Tree* interface = nullptr;
};

/// The library, whose modules are parsed only when a program names them.
struct Library {
  std::vector<Name> modules;  ///< "Prelude", "Stdlib", "List", "In_channel"...
  std::function<syntax::Tree(Name module)> parse;
  bool check_everything = false;  ///< even what the program does not use: for testing the library itself
};

struct Checked {
  std::optional<Program> program;  ///< absent if any diagnostic is an error
  std::vector<Diagnostic> diagnostics;
};

/// Each unit is a module that later ones can name. In the MinCaml dialect they share one scope instead.
Checked check(const std::vector<Unit>& units, const Library& library, const Sources& sources,
              syntax::Dialect dialect = syntax::Dialect::OCaml);

}  // namespace mincc::typing
