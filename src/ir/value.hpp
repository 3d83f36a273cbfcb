// Values: the variables and constants that instructions read. Each fits one register.
#pragma once

#include <bit>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "support/id.hpp"
#include "support/name.hpp"

namespace mincc::ir {

enum class Type : std::uint8_t {
  Int,    ///< a 63-bit wrapping integer; registers and memory hold n as 2n
  Word,   ///< 64 plain bits: an int64, an int32, or an Int after lowering
  Float,  ///< an IEEE double
  Ptr,    ///< null, a static address, or the first field of a heap object; the collector must see it
};
using Types = boost::container::small_vector<Type, 4>;

std::string_view type_name(Type type);

using ValueId = Id<struct ValueTag>;
using SymbolId = Id<struct SymbolTag>;
using Values = boost::container::small_vector<ValueId, 3>;

/// Wraps 64 bits to the range of an Int.
constexpr std::int64_t wrap_int(std::uint64_t bits) { return static_cast<std::int64_t>(bits << 1) >> 1; }

struct Constant {
  Type type = Type::Int;
  std::int64_t bits = 0;  ///< the plain integer, or a Float's bits; 0 for a Ptr
  SymbolId symbol;        ///< what a Ptr points to; none for null

  static Constant integer(std::int64_t n) { return {Type::Int, wrap_int(n)}; }
  static Constant word(std::int64_t n) { return {Type::Word, n}; }
  static Constant real(double x) { return {Type::Float, std::bit_cast<std::int64_t>(x)}; }
  static Constant address(SymbolId symbol) { return {Type::Ptr, 0, symbol}; }
  /// 0, 0.0 or null.
  static Constant zero(Type type) { return {type}; }

  double as_real() const { return std::bit_cast<double>(bits); }
  friend bool operator==(const Constant&, const Constant&) = default;
};

/// The values of a tree or of a function's blocks. A constant is a value that no instruction defines and
/// that is in scope everywhere. Equal constants have equal ids.
class ValueTable {
 public:
  ValueId variable(Type type, Name name = {}) { return entries_.add({{type}, name, false}); }
  ValueId constant(Constant constant);
  ValueId integer(std::int64_t n) { return constant(Constant::integer(n)); }

  Type type(ValueId value) const { return entries_[value].constant.type; }
  /// The source name, if any. It need not be unique.
  Name name(ValueId value) const { return entries_[value].name; }
  void set_name(ValueId value, Name name) { entries_[value].name = name; }
  bool is_constant(ValueId value) const { return entries_[value].is_constant; }
  std::optional<Constant> as_constant(ValueId value) const {
    return is_constant(value) ? std::optional(entries_[value].constant) : std::nullopt;
  }
  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    Constant constant;
    Name name;
    bool is_constant;
  };
  struct Hash {
    std::size_t operator()(const Constant& constant) const;
  };
  IdVector<ValueId, Entry> entries_;
  std::unordered_map<Constant, ValueId, Hash> constants_;
};

}  // namespace mincc::ir
