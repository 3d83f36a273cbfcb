#include "typing/annotation.hpp"

#include <fmt/format.h>

#include "support/match.hpp"
#include "typing/generalise.hpp"
#include "typing/lookup.hpp"
#include "typing/modules.hpp"
#include "typing/syntax_queries.hpp"
#include "typing/unbound.hpp"

namespace mincc::typing {
namespace {

TypeId named_variable(const Scope& scope, Name name, Location location) {
  TypeVariables& variables = *scope.type_variables;
  for (auto named = variables.named.rbegin(); named != variables.named.rend(); ++named)
    if (named->first == name) return named->second;
  if (name.text().starts_with('_'))
    throw CompileError(location, "the name of a type variable cannot start with _");
  if (variables.is_closed)
    throw CompileError(
        {location,
         fmt::format("the type variable '{} is unbound", name.text()),
         {},
         {fmt::format("a type declares its variables as parameters: type '{} t = ...", name.text())}});
  return variables.named.emplace_back(name, scope.types().variable(variables.level)).second;
}

std::vector<TypeId> translate_all(const Scope& scope, const std::vector<syntax::TypeId>& types) {
  std::vector<TypeId> translated;
  for (syntax::TypeId type : types) translated.push_back(translate(scope, type));
  return translated;
}

DeclarationId lookup_declaration(const Scope& scope, const syntax::NamedType& named) {
  if (!named.inside) return lookup(scope, Space::Type, named.path).as<TypeName>().declaration;
  Scope inside = scope;
  inside.names = check_module(scope.dry_run(), named.inside)->names;
  return lookup(inside, Space::Type, named.path).as<TypeName>().declaration;
}

TypeId translate_named(const Scope& scope, const syntax::NamedType& named, Location location) {
  const DeclarationId declaration = lookup_declaration(scope, named);
  const std::size_t arity = scope.types()[declaration].parameters.size();
  std::vector<TypeId> arguments = translate_all(scope, named.arguments);
  // One `_` stands for all the arguments.
  if (arguments.size() == 1 && boost::get<syntax::AnyType>(&scope[named.arguments[0]].node))
    while (arguments.size() < arity) arguments.push_back(scope.new_variable());
  if (arguments.size() != arity)
    throw CompileError(location, fmt::format("the type {} takes {}, but has {} here", path_text(named.path),
                                             count_of(arity, "argument"), arguments.size()));
  return scope.types().applied(declaration, arguments);
}

}  // namespace

TypeId translate(const Scope& scope, syntax::TypeId id) {
  Types& types = scope.types();
  const Location location = scope[id].location;
  return match(
      scope[id].node,
      [&](const syntax::AnyType&) {
        if (scope.type_variables->is_closed)
          throw CompileError(location, "a declaration cannot leave a type as _");
        return scope.new_variable();
      },
      [&](const syntax::TypeVariable& variable) { return named_variable(scope, variable.name, location); },
      [&](const syntax::ArrowType& arrow) {
        const Label label = label_of(arrow.label);
        TypeId parameter = translate(scope, arrow.parameter);
        if (label.is_optional) parameter = types.applied(predefined::option, parameter);
        return types.arrow(parameter, translate(scope, arrow.result), label);
      },
      [&](const syntax::TupleType& tuple) { return types.tuple(translate_all(scope, tuple.elements)); },
      [&](const syntax::NamedType& named) { return translate_named(scope, named, location); },
      [&](const syntax::AliasType& alias) {
        if (scope.type_variables->is_closed)
          throw CompileError(location, "`as` in a declaration is not supported");
        const TypeId type = translate(scope, alias.type);
        if (scope.solver().unify(type, named_variable(scope, alias.variable, location)))
          throw CompileError(location, fmt::format("'{} cannot stand for this type", alias.variable.text()));
        return type;
      },
      [&](const syntax::PolymorphicType&) -> TypeId {
        throw CompileError(location, "only a name that `let` binds can be given a polymorphic type");
      });
}

TypeId translate_scheme(const Scope& scope, syntax::TypeId type) {
  Scope inner = scope.deeper();
  TypeVariables variables{inner.level};
  inner.type_variables = &variables;
  if (const auto* polymorphic = boost::get<syntax::PolymorphicType>(&scope[type].node))
    type = polymorphic->body;
  const TypeId scheme = translate(inner, type);
  std::vector<TypeId> quantified;
  generalise(scope.types(), scheme, scope.level, quantified);
  return scheme;
}

}  // namespace mincc::typing
