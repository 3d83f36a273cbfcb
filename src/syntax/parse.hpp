// Source text to a syntax tree.
#pragma once

#include "support/source.hpp"
#include "syntax/tree.hpp"

namespace mincc::syntax {

enum class Dialect { OCaml, MinCaml };

/// Parses a signature if the file's path ends in ".mli", and a structure otherwise. Throws CompileError
/// at the first mistake.
Tree parse(const SourceFile& file, Dialect dialect = Dialect::OCaml);

}  // namespace mincc::syntax
