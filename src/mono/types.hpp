// Ground types: types without variables or abbreviations. Equal types have equal ids.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/functional/hash.hpp>
#include <deque>
#include <functional>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "support/id.hpp"
#include "support/name.hpp"

namespace mincc::mono {

using TypeId = Id<struct TypeTag>;
using TypeIds = boost::container::small_vector<TypeId, 3>;

enum class Kind : std::uint8_t {
  Int,
  Char,
  Int32,
  Int64,
  Float,
  String,    ///< `bytes` too
  Array,     ///< its argument is the element
  Function,  ///< its arguments are the parameter and the result
  Tuple,
  Record,
  Variant,
  Exception,
};

struct Field {
  TypeId type;
  bool is_mutable = false;
};

/// A tuple or a record has one constructor, with no name.
struct Constructor {
  Name name;
  std::vector<Field> fields;
  bool has_inline_record = false;  ///< its one field is a record, and the same object as the whole value
  bool is_float_record = false;    ///< declared with floats alone, which changes how OCaml hashes it
  bool has_stamp = false;          ///< a local exception: its first field tells its declaration's runs apart
};

struct Type {
  Kind kind = Kind::Int;
  std::uint32_t declaration = 0;  ///< tells records and variants apart
  TypeIds arguments;
  Name name;  ///< of the declaration, for printing

  /// Declared `[@@unboxed]`, so `==` and hashing must see only its one field.
  bool is_unboxed = false;
  /// An inline record carries the tag of its constructor.
  std::optional<std::uint32_t> inline_tag;
  /// Its values must be single pointers, as when `==` looks at them.
  bool must_be_boxed = false;
  /// Set if a value is shared with another type, as the generalised `f ()` is. Such types form a class.
  TypeId shared_with;

  bool has_constructors() const { return kind >= Kind::Tuple; }
};

class Types {
 public:
  /// Gives the constructors of a record or a variant. They are made on demand, because a declaration
  /// like `type 'a nest = Stop | More of ('a * 'a) nest` mentions infinitely many types.
  using Expander = std::function<std::vector<Constructor>(Types&, TypeId)>;

  explicit Types(Expander expander) : expander_(std::move(expander)) {}

  /// A type's id is greater than those of its arguments.
  TypeId intern(Kind kind, TypeIds arguments = {}, std::uint32_t declaration = 0);
  TypeId function(TypeId parameter, TypeId result) { return intern(Kind::Function, {parameter, result}); }
  /// The type of what a function of type `function` gives for `count` arguments.
  TypeId result(TypeId function, std::size_t count) const;

  Type& operator[](TypeId type) { return entries_[type.index].type; }
  const Type& operator[](TypeId type) const { return entries_[type.index].type; }
  std::size_t size() const { return entries_.size(); }

  const std::vector<Constructor>& constructors(TypeId type);
  /// A constructor's index among those that, like it, have arguments or have none.
  std::int64_t rank(TypeId type, std::uint32_t constructor);
  /// Adds a constructor to `exn`, and returns its index.
  std::uint32_t add_exception(Constructor constructor);
  /// Whether this is a variant whose constructors have no arguments, as `bool` and `unit` are.
  bool is_enumeration(TypeId type);
  /// Whether OCaml would hold a value of this type as nothing but its one field.
  bool is_wrapper(TypeId type);
  /// Whether its values are numbers, characters or members of an enumeration.
  bool is_scalar(TypeId type) { return (*this)[type].kind <= Kind::Float || is_enumeration(type); }

  /// Gives one layout to two instances of a type scheme. No value may hold a value of a type in which they
  /// differ, which the relaxed value restriction ensures. Returns false if they differ at the very top.
  bool share_layout(TypeId first, TypeId second, int depth = 0);
  /// The same type for all the members of a class made by `share_layout`.
  TypeId representative(TypeId type) const;

 private:
  struct Entry {
    Type type;
    std::optional<std::vector<Constructor>> constructors;
  };
  using Key = std::tuple<Kind, std::uint32_t, TypeIds>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  Expander expander_;
  std::deque<Entry> entries_;  // references stay valid as it grows
  std::unordered_map<Key, TypeId, KeyHash> ids_;
};

}  // namespace mincc::mono
