// Checks the declarations of types, exceptions and externals, in structures and signatures alike.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

Entries define_types(const Scope& scope, const syntax::TypeDefinition& definition);
Entry* define_exception(const Scope& scope, const syntax::ExceptionDefinition& definition);
Entry* declare_value(const Scope& scope, const syntax::ValueDeclaration& declaration);

/// Requires `type t = M.t = A | B` to repeat the original.
void check_repetition(const Scope& scope, DeclarationId id, Location location);

/// The entries for a type, and for its constructors or fields.
Entries entries_for(const Scope& scope, Name name, DeclarationId declaration);

/// The variables that a declaration may use: `parameters`, under the names that the source gives them.
TypeVariables name_parameters(const std::vector<syntax::TypeParameter>& names,
                              const std::vector<TypeId>& parameters);

/// The inline record that `arguments`, those of a constructor, consist of; otherwise none.
DeclarationId inline_record(const Types& types, std::span<const TypeId> arguments);

}  // namespace mincc::typing
