// Chooses among constructors, and among fields, that have one name. The type decides if it is known by now;
// otherwise the latest definition wins.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// A constructor, at new type variables.
struct ChosenConstructor {
  TypeId type;
  std::vector<TypeId> arguments;
  std::uint32_t index = 0;
  ExceptionId exception;  ///< if the type is `exn`
};

ChosenConstructor choose_constructor(const Scope& scope, const syntax::Path& name, TypeId known);

CompileError wrong_arity(const syntax::Path& constructor, std::size_t arity, std::size_t given,
                         Location location);

struct ChosenRecord {
  DeclarationId declaration;
  std::vector<std::uint32_t> indices;  ///< of the fields asked for
};

/// The record type that has all of `fields`; with `is_complete`, preferably one that has no others.
ChosenRecord choose_record(const Scope& scope, const std::vector<const syntax::Path*>& fields, TypeId known,
                           bool is_complete = false);

}  // namespace mincc::typing
