#include "typing/alias_type.hpp"

#include <algorithm>

#include "typing/generalise.hpp"
#include "typing/instantiate.hpp"

namespace mincc::typing {
namespace {

TypeId rebuild(const Scope& scope, PatternId id);

/// The type of the constructor or record pattern `pattern` at new variables, or none if that cannot differ.
TypeId new_instance(const Scope& scope, const Pattern& pattern, Declaration::Kind kind) {
  const DeclarationId id = scope.solver().representation(pattern.type, kind);
  if (!id || scope.types()[id].is_private || scope.types()[id].parameters.empty()) return {};
  return instantiate(scope.types(), id, scope.level);
}

TypeId rebuild_constructor(const Scope& scope, const Pattern& pattern,
                           const ConstructorPattern& constructor) {
  const TypeId type = new_instance(scope, pattern, Declaration::Kind::Variant);
  if (!type) return pattern.type;
  Types& types = scope.types();
  const auto& declared = types[types[type].declaration].constructors[constructor.constructor].arguments;
  for (std::size_t i = 0; i < declared.size(); ++i)
    if (scope.solver().unify(rebuild(scope, constructor.arguments[i]), part_of(types, type, declared[i])))
      return pattern.type;
  return type;
}

TypeId rebuild_record(const Scope& scope, const Pattern& pattern, const RecordPattern& record) {
  const TypeId type = new_instance(scope, pattern, Declaration::Kind::Record);
  if (!type) return pattern.type;
  Types& types = scope.types();
  const std::vector<Field>& declared = types[types[type].declaration].fields;
  // A change of type copies the value, which a record with a mutable field would notice.
  if (std::ranges::any_of(declared, &Field::is_mutable)) return pattern.type;
  for (std::size_t i = 0; i < declared.size(); ++i)
    if (scope.solver().unify(rebuild(scope, record.fields[i]), part_of(types, type, declared[i].type)))
      return pattern.type;
  return type;
}

/// Infers the type of the pattern again, from its variables and wildcards up.
TypeId rebuild(const Scope& scope, PatternId id) {
  const Pattern& pattern = scope.program().patterns[id];
  if (const auto* alias = boost::get<BindPattern>(&pattern.node); alias && alias->inner)
    return rebuild(scope, alias->inner);
  if (const auto* constructor = boost::get<ConstructorPattern>(&pattern.node))
    return rebuild_constructor(scope, pattern, *constructor);
  if (const auto* record = boost::get<RecordPattern>(&pattern.node))
    return rebuild_record(scope, pattern, *record);
  if (const auto* tuple = boost::get<TuplePattern>(&pattern.node)) {
    std::vector<TypeId> components;
    for (PatternId component : tuple->components) components.push_back(rebuild(scope, component));
    return scope.types().tuple(components);
  }
  if (const auto* choice = boost::get<OrPattern>(&pattern.node)) {
    const TypeId type = scope.new_variable();
    for (PatternId alternative : choice->alternatives)
      if (scope.solver().unify(rebuild(scope, alternative), type)) return pattern.type;
    return type;
  }
  return pattern.type;
}

}  // namespace

TypeId alias_type(const Scope& scope, PatternId pattern) {
  const TypeId type = rebuild(scope.deeper(), pattern);
  std::vector<TypeId> quantified;
  generalise(scope.types(), type, scope.level, quantified);
  return quantified.empty() ? TypeId() : type;
}

}  // namespace mincc::typing
