// Static objects.
#pragma once

#include "machine/emit/writer.hpp"

namespace mincc::machine {

/// Writes the objects that are `used`, and `.Lroots`, which lists those whose pointers can change.
/// Returns the number of roots.
std::size_t write_data(Writer& writer, const ir::Symbols& symbols, const IdSet<ir::SymbolId>& used,
                       const SymbolTable& names);

}  // namespace mincc::machine
