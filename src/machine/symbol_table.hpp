// The assembler's names for a program's symbols, and the pool of constants that code reads from memory.
#pragma once

#include <string>
#include <unordered_map>

#include "ir/print.hpp"

namespace mincc::machine {

class SymbolTable {
 public:
  explicit SymbolTable(const ir::Symbols& symbols);

  /// `ml.` and the source name, made safe and distinct; for a C function, its own name.
  const std::string& name(ir::SymbolId symbol) const { return names_[symbol]; }
  /// A `name` without its `ml.`.
  static std::string plain_name(const std::string& name) { return name.substr(name.find('.') + 1); }
  /// A constant as an expression for the assembler: `ml.table`, `ml.table+16`, `-5`; a Float as its bits.
  std::string expression(const ir::Constant& constant) const;
  /// The label of an aligned, read-only word that holds `constant`.
  std::string literal(const ir::Constant& constant);
  /// The expression of each literal, in the order of their labels.
  const std::vector<std::string>& literals() const { return literals_; }
  static std::string literal_label(std::size_t index);

 private:
  ir::SymbolNames names_;
  std::vector<std::string> literals_;
  std::unordered_map<std::string, std::size_t> literal_indexes_;
};

/// Whether a C function may be called `name`. No other text from an `external` reaches the assembler.
bool is_c_identifier(std::string_view name);

}  // namespace mincc::machine
