// Copies of polymorphic types. Only the generic part of a type is copied; the rest is shared.
#pragma once

#include "typing/types.hpp"

namespace mincc::typing {

/// `scheme` with a new variable (or rigid variable) of `level` for each generic one.
TypeId instantiate(Types& types, TypeId scheme, Level level, Type::Kind kind = Type::Kind::Variable);

/// `declaration` applied to new variables.
TypeId instantiate(Types& types, DeclarationId declaration, Level level,
                   Type::Kind kind = Type::Kind::Variable);

/// `type` with `arguments` for `parameters`, which are generic variables.
TypeId substitute(Types& types, TypeId type, std::span<const TypeId> parameters,
                  std::span<const TypeId> arguments);

/// What `part`, a type that a declaration mentions, is in `whole`, an application of that declaration.
TypeId part_of(Types& types, TypeId whole, TypeId part);

}  // namespace mincc::typing
