// Symbols: the functions and the static objects of a program, which have addresses of their own.
#pragma once

#include <boost/variant/variant.hpp>
#include <string>

#include "ir/instruction.hpp"

namespace mincc::ir {

/// A function of the program. Its code is kept by the representation at hand.
struct Code {};
/// A C function. The symbol's name is its C name, exactly.
struct Foreign {};
/// What a TupleAlloc would make. A Mutable or Open one with Ptr fields is a root for the collector.
struct StaticTuple {
  Shape shape;
  std::vector<Constant> fields;
};
/// What an ArrayAlloc would make. One with Ptr elements is a root for the collector.
struct StaticArray {
  Shape shape;
  std::int64_t length = 0;
};
/// A string literal.
struct StaticString {
  std::string bytes;
};

struct Symbol {
  Name name;  ///< from the source, so any text, and not unique
  boost::variant<Code, Foreign, StaticTuple, StaticArray, StaticString> contents;
};
using Symbols = IdVector<SymbolId, Symbol>;

/// What the source asked for with `[@inline]` or `[@inline never]`.
enum class Inlining : std::uint8_t { Default, Always, Never };

}  // namespace mincc::ir
