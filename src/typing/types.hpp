// Types and type declarations. A type is a node of a graph; inference turns variables into links, so
// every reader goes through `resolve`.
#pragma once

#include <deque>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include "support/id.hpp"
#include "support/name.hpp"
#include "support/source.hpp"

namespace mincc::typing {

using TypeId = Id<struct TypeTag>;
using DeclarationId = Id<struct DeclarationTag>;

/// How an argument is passed. Labels only guide inference: in the typed tree all arguments are positional.
struct Label {
  Name name;                 ///< empty for a plain argument
  bool is_optional = false;  ///< the parameter's type is then an `option`

  friend bool operator==(Label, Label) = default;
};

/// How many `let`s deep a type was made. See generalise.cpp.
using Level = std::uint32_t;
constexpr Level generic_level = std::numeric_limits<Level>::max();

struct Type {
  enum class Kind : std::uint8_t {
    Variable,
    Rigid,  ///< a variable that equals only itself, while its scope is being checked
    Link,   ///< a variable that has been solved: see `target`
    Arrow,  ///< `arguments` are the parameter and the result
    Tuple,
    Applied,  ///< `declaration`, applied to `arguments`
  };

  Kind kind = Kind::Variable;
  bool is_assumed = false;  ///< of an arrow known only from a call, whose labels therefore keep their order
  Level level = 0;          ///< at least that of every part
  Label label;              ///< of an arrow; for a variable, the name that the source gave it
  TypeId target;
  DeclarationId declaration;
  std::span<const TypeId> arguments;
  /// Types share their parts, so a walk leaves its number on each node, and what it made of it.
  std::uint32_t last_walk = 0;
  TypeId image;
};

struct Constructor {
  Name name;
  std::vector<TypeId> arguments;  ///< an inline record is one argument, with a declaration of its own
};

struct Field {
  Name name;
  TypeId type;
  bool is_mutable = false;
};

/// Where a parameter may occur in the definition of its type.
struct Variance {
  bool positive = false, negative = false;

  friend bool operator==(Variance, Variance) = default;
};

struct Declaration {
  enum class Kind : std::uint8_t { Abstract, Variant, Record };

  std::string name;  ///< with its modules, as in "Queue.t"
  Location location;
  Kind kind = Kind::Abstract;
  std::vector<TypeId> parameters;
  /// The `(type a)` variables in scope, which a type of a local module may mention besides its parameters.
  std::vector<TypeId> captured;
  /// What the type equals, if it is not a new one. It takes precedence over constructors and fields, which
  /// then repeat those of the original in the same order.
  TypeId definition;
  std::vector<Constructor> constructors;
  std::vector<Field> fields;
  bool is_inline_record = false;
  bool is_unboxed = false;  ///< `[@@unboxed]`: to `==` and hashing, a value is its one field

  // The rest matters to inference alone.
  enum class Visibility : std::uint8_t {
    Public,
    Anonymous,  ///< always shown as its definition: a functor's parameter, once the functor is applied
    Library,    ///< `[@@abstract]`: only library modules see what it is
    Sealed,     ///< a signature or `private` hides the definition
  };
  Visibility visibility = Visibility::Public;
  bool is_private = false;
  Level level = 0;  ///< no variable that is older may come to stand for it
  std::vector<Variance> variances;
};

/// The predefined types. Those up to `array` are abstract. The constructors of the others are, in order:
/// `false`, `true`;  `()`;  `[]`, `::`;  `None`, `Some`.
namespace predefined {
constexpr DeclarationId int_{0}, char_{1}, string{2}, bytes{3}, float_{4}, int32{5}, int64{6}, exn{7},
    array{8}, bool_{9}, unit{10}, list{11}, option{12};
}

/// Owns all types and declarations. References to either stay valid as more are added.
class Types {
 public:
  Types();

  Type& operator[](TypeId id) { return nodes_[id.index]; }
  const Type& operator[](TypeId id) const { return nodes_[id.index]; }
  Declaration& operator[](DeclarationId id) { return declarations_[id.index]; }
  const Declaration& operator[](DeclarationId id) const { return declarations_[id.index]; }
  std::size_t size() const { return nodes_.size(); }

  /// Follows links.
  TypeId resolve(TypeId id) const {
    while (nodes_[id.index].kind == Type::Kind::Link) id = nodes_[id.index].target;
    return id;
  }
  const Type& resolved(TypeId id) const { return (*this)[resolve(id)]; }

  TypeId variable(Level level, Name name = {});
  TypeId arrow(TypeId parameter, TypeId result, Label label = {});
  TypeId tuple(std::span<const TypeId> components);
  TypeId applied(DeclarationId declaration, std::span<const TypeId> arguments = {});
  TypeId applied(DeclarationId declaration, TypeId argument) { return applied(declaration, {&argument, 1}); }
  /// A node of the same kind as `model`, with other arguments.
  TypeId rebuilt(Type model, std::span<const TypeId> arguments);
  DeclarationId declare(Declaration declaration);

  /// The least level that `node` may have, given its parts.
  Level level_of_parts(const Type& node) const;
  std::uint32_t start_walk() { return ++walks_; }

 private:
  std::deque<Type> nodes_;
  std::deque<Declaration> declarations_;
  std::unique_ptr<std::pmr::monotonic_buffer_resource> argument_storage_;
  std::uint32_t walks_ = 0;
};

}  // namespace mincc::typing
