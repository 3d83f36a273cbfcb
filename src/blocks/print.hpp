// The text form of blocks, which docs/ir.md describes and read.hpp reads back.
#pragma once

#include "blocks/function.hpp"
#include "ir/print.hpp"
#include "support/listing.hpp"

namespace mincc::blocks {

constexpr int text_version = 1;

/// Every function, and the symbols that they use.
Listing print(const Program& program);

/// The names that `print` gives to symbols; empty for those that it leaves out.
ir::SymbolNames printed_symbol_names(const Program& program);

/// Prints the parts of one function. Variables are named as they are first printed, so going through the
/// header and then the blocks gives the names of `print`.
class FunctionPrinter {
 public:
  FunctionPrinter(const Function& function, const ir::SymbolNames& symbols);

  void print_header(Listing& listing);
  void print_block(Label label, Listing& listing);
  const std::vector<Label>& order() const { return order_; }
  std::string label_name(Label label) const;
  ir::Printer& values() { return printer_; }

 private:
  std::string phi_text(const Block& block, const ir::Instruction& phi);
  std::string exit_text(const Block& block);

  const Function& function_;
  const ir::SymbolNames& symbols_;
  ir::Printer printer_;
  std::vector<Label> order_;
  IdVector<Label, std::size_t> numbers_;
};

}  // namespace mincc::blocks
