// The text of values, instructions and symbols, shared by every representation that has them.
//
//   values        x   x.2   5 (an Int)   5L (a Word)   1.5  1e+30  inf  -inf  nan(0x7ff8000000000000)   null   @f
//   instructions  r: Int = Add x, 1              c: Int = Comp Less a, b         Check Below i, n, @Not_found
//                 r: Float = Ld [p + i*8 + 8] {class 3}                          St v, [p + 16] {class 2}
//                 p: Ptr = TupleAlloc {tag 1, mutable} a, b                      q: Int, r: Int = ApplyDir @f(a, b)
//                 p: Ptr = ArrayAlloc {mutable, bytes 16, pointers 1} n          y: Float = ApplyC {pure} @sin(x)
//   symbols       foreign @sin "sin"             string @s "a\n\x00"
//                 tuple @t {tag 1, open} (@s, 2)                                 array @a {mutable, bytes 8} 100
//
// Attributes in braces are left out when they are 0 or Immutable.
#pragma once

#include <string>
#include <unordered_map>

#include "ir/symbol.hpp"

namespace mincc::ir {

/// Turns source names into distinct identifiers: `x`, `x.2`, `x.3`. Each starts with a letter or `_`, goes
/// on with letters, digits, `_` and `.`, and is none of `null`, `inf` and `nan`.
class UniqueNames {
 public:
  std::string fresh(std::string_view name, std::string_view fallback);

 private:
  std::unordered_map<std::string, int> uses_{{"null", 1}, {"inf", 1}, {"nan", 1}};
};

using SymbolNames = IdVector<SymbolId, std::string>;

/// A distinct identifier for each symbol, without the `@`.
SymbolNames name_symbols(const Symbols& symbols);

std::string constant_text(const Constant& constant, const SymbolNames& names);
/// The line that defines a symbol; empty for Code, which the representation at hand prints.
std::string symbol_text(SymbolId symbol, const Symbols& symbols, const SymbolNames& names);
/// In quotes, with the escapes \\ \" \n \t and \xHH.
std::string string_text(std::string_view bytes);

/// Prints with one table of values. A variable gets its name when it is first printed, so names do not depend
/// on ids, and never start with a capital.
class Printer {
 public:
  Printer(const ValueTable& values, const SymbolNames& symbols) : values_(values), symbols_(symbols) {}

  std::string value(ValueId value);
  /// `a, b`
  std::string values(const Values& values);
  /// `a: Int, b: Ptr`
  std::string bindings(const Values& variables);
  /// `Less a, b`
  std::string comparison(Condition condition, ValueId left, ValueId right);
  /// The whole instruction, with its results.
  std::string instruction(const Instruction& instruction);
  /// What follows the `=`.
  std::string operation(const Instruction& instruction);

 private:
  std::string address(const Instruction& instruction);

  const ValueTable& values_;
  const SymbolNames& symbols_;
  UniqueNames unique_;
  std::unordered_map<ValueId, std::string> names_;
};

}  // namespace mincc::ir
