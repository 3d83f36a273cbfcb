// Whether two declarations describe the same data, as a signature and its structure must.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// Makes the inline record of each constructor of `copy` equal to that of `original`, and returns them.
std::vector<DeclarationId> link_inline_records(Types& types, DeclarationId copy, DeclarationId original);
DeclarationId link_inline_record(Types& types, std::span<const TypeId> copy,
                                 std::span<const TypeId> original);

/// How the constructors or fields of `actual` differ from those of `wanted`; empty if they do not.
/// The two have equally many parameters.
std::string representation_difference(const Scope& scope, DeclarationId actual, DeclarationId wanted);

/// Whether the arguments of two exceptions are the same.
bool same_arguments(const Scope& scope, std::span<const TypeId> actual, std::span<const TypeId> wanted);

}  // namespace mincc::typing
