// Unification: makes two types equal by solving their variables, looking through abbreviations.
#pragma once

#include <optional>

#include "typing/types.hpp"

namespace mincc::typing {

/// Which definitions of types can be looked through.
enum class Sight : std::uint8_t { User, Library, Everything };

/// The innermost parts of two types that could not be made equal.
struct Clash {
  enum class Kind {
    Different,
    Cycle,   ///< `actual` is a variable that occurs in `expected`
    Escape,  ///< `actual` is a type that would be used outside its scope
  };
  Kind kind;
  TypeId actual, expected;
};

class Solver {
 public:
  Solver(Types& types, Sight sight) : types_(types), sight_(sight) {}

  /// The definition of the type at the head of `type`, or none if that is not a visible abbreviation.
  TypeId expand_once(TypeId type) const;
  /// Expands until the head is not a visible abbreviation.
  TypeId expand(TypeId type) const;
  const Type& head(TypeId type) const { return types_[expand(type)]; }
  bool is(TypeId type, DeclarationId declaration) const { return head(type).declaration == declaration; }
  bool is_unknown(TypeId type) const { return head(type).kind == Type::Kind::Variable; }
  /// Those that are not optional; 0 for a type that is not a function.
  std::size_t count_parameters(TypeId type) const;
  /// The declaration of `type`, if it is of `kind` and its constructors or fields are visible.
  DeclarationId representation(TypeId type, Declaration::Kind kind) const;

  /// After a clash, some variables may have been solved.
  std::optional<Clash> unify(TypeId actual, TypeId expected) const;
  /// Like `unify`, but in a covariant position a private abbreviation may stand for its definition.
  std::optional<Clash> coerce(TypeId actual, TypeId expected) const;

 private:
  Types& types_;
  Sight sight_;
};

/// The variant or record declaration that the constructors or fields of `type` index, whoever may see it.
const Declaration& data_declaration(Types& types, TypeId type);

}  // namespace mincc::typing
