#include "typing/recovery.hpp"

#include "support/match.hpp"
#include "typing/syntax_queries.hpp"

namespace mincc::typing {
namespace {

constexpr int max_errors = 20;

Entries stand_ins(const Scope& scope, const syntax::Item& item) {
  Entries entries;
  const auto of_any_type = [&](Name name) {
    entries.push_back(scope.new_entry({name, item.location, Value{scope.types().variable(generic_level)}}));
  };
  const auto broken = [&](const syntax::Identifier& name, auto meaning) {
    entries.push_back(scope.new_entry(
        {.name = name.name, .location = name.location, .meaning = meaning, .is_broken = true}));
  };
  // Nobody knows what names these would have brought into scope.
  const auto give_up = [] { throw Abandoned(); };
  match(
      item.node,
      [&](const syntax::Let& let) {
        for (const syntax::Binding& binding : let.bindings)
          for (syntax::PatternId part : subpatterns(*scope.tree, binding.pattern)) {
            if (const auto* variable = boost::get<syntax::VariablePattern>(&scope[part].node))
              of_any_type(variable->name);
            if (const auto* alias = boost::get<syntax::AliasPattern>(&scope[part].node))
              of_any_type(alias->name.name);
          }
      },
      [](const syntax::Evaluate&) {},
      [&](const syntax::ValueDeclaration& value) { of_any_type(value.name.name); },
      [&](const syntax::TypeDefinition& definition) {
        for (const syntax::TypeDeclaration& declaration : definition.declarations) {
          broken(declaration.name, TypeName());
          for (const auto& constructor : declaration.constructors)
            broken(constructor.name, ConstructorName());
          for (const auto& field : declaration.fields) broken(field.name, FieldName());
        }
      },
      [&](const syntax::ExceptionDefinition& exception) {
        broken(exception.constructor.name, ConstructorName());
      },
      [&](const syntax::ModuleDefinition& module) { broken(module.name, ModuleName()); },
      [&](const syntax::ModuleDeclaration& module) { broken(module.name, ModuleName()); },
      [&](const syntax::ModuleTypeDefinition& type) { broken(type.name, ModuleTypeName()); },
      [&](const syntax::Open&) { give_up(); }, [&](const syntax::Include&) { give_up(); },
      [&](const syntax::IncludeSignature&) { give_up(); });
  return entries;
}

}  // namespace

Entries check_or_recover(const Scope& scope, const syntax::Item& item,
                         const std::function<Entries()>& check) {
  try {
    return check();
  } catch (CompileError& error) {
    // An error without a place is about a limit, which the next definition would only reach again.
    const bool is_fatal = !error.diagnostic.location;
    if (is_fatal) error.diagnostic.location = item.location;
    scope.context->report(std::move(error.diagnostic));
    scope.context->has_given_up |= is_fatal || scope.context->error_count >= max_errors;
  } catch (const Abandoned&) {
  }
  if (scope.context->has_given_up) throw Abandoned();
  return stand_ins(scope, item);
}

}  // namespace mincc::typing
