#include "typing/variance.hpp"

#include <algorithm>

namespace mincc::typing {
namespace {

constexpr Variance covariant{.positive = true}, contravariant{.negative = true}, invariant{true, true};

Variance compose(Variance outer, Variance inner) {
  return {(outer.positive && inner.positive) || (outer.negative && inner.negative),
          (outer.positive && inner.negative) || (outer.negative && inner.positive)};
}

void note_occurrences(Types& types, Declaration& declaration, TypeId id, Variance position) {
  id = types.resolve(id);
  const Type& type = types[id];
  if (type.level != generic_level) return;
  const auto parameter = std::ranges::find(declaration.parameters, id);
  if (parameter != declaration.parameters.end()) {
    Variance& variance = declaration.variances[parameter - declaration.parameters.begin()];
    variance = {variance.positive || position.positive, variance.negative || position.negative};
  }
  for (std::size_t i = 0; i < type.arguments.size(); ++i) {
    const Variance inner = type.declaration                           ? types[type.declaration].variances[i]
                           : type.kind == Type::Kind::Arrow && i == 0 ? contravariant
                                                                      : covariant;
    note_occurrences(types, declaration, type.arguments[i], compose(position, inner));
  }
}

/// Returns whether it found anything new.
bool update(Types& types, Declaration& declaration) {
  // The library is trusted: a lazy value is covariant, although it is mutable inside.
  if (declaration.visibility == Declaration::Visibility::Library) return false;
  const std::vector<Variance> before = declaration.variances;
  if (declaration.definition) note_occurrences(types, declaration, declaration.definition, covariant);
  for (const Constructor& constructor : declaration.constructors)
    for (TypeId argument : constructor.arguments) note_occurrences(types, declaration, argument, covariant);
  for (const Field& field : declaration.fields)
    note_occurrences(types, declaration, field.type, field.is_mutable ? invariant : covariant);
  return declaration.variances != before;
}

}  // namespace

void infer_variances(Types& types, std::span<const DeclarationId> group) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    // Both ways, so that a chain of types settles at once whichever way it runs.
    for (DeclarationId id : group) has_changed |= update(types, types[id]);
    for (auto id = group.rbegin(); has_changed && id != group.rend(); ++id) update(types, types[*id]);
  }
}

}  // namespace mincc::typing
