#include "typing/modules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/match.hpp"
#include "typing/ascription.hpp"
#include "typing/items.hpp"
#include "typing/lookup.hpp"
#include "typing/module_type_of.hpp"
#include "typing/signatures.hpp"

namespace mincc::typing {
namespace {

using Visibility = Declaration::Visibility;

// A functor that applies another twice doubles the size of the program.
constexpr std::size_t max_applications = 20'000;

/// Whether `module` is a name, or a named functor applied to a name.
bool is_path(const Scope& scope, syntax::ModuleId module) {
  if (const auto* application = boost::get<syntax::FunctorApplication>(&scope[module].node))
    return application->argument && is_path(scope, application->functor) &&
           is_path(scope, application->argument);
  return boost::get<syntax::ModulePath>(&scope[module].node) != nullptr;
}

Module* check_functor(const Scope& scope, const syntax::Functor& source) {
  Scope definition = scope;
  if (const std::string_view path = scope.exception_path.text(); !path.empty())
    definition.exception_path =
        Name(fmt::format("{}({}).", path.substr(0, path.size() - 1), source.parameter.name.name.text()));
  Module* module = new_functor(scope, {definition, source.parameter, source.body});
  try_out(scope, *module);
  return module;
}

/// An argument that has no name of its own goes by that of the parameter.
const Module* check_argument(const Scope& scope, syntax::ModuleId argument, const Functor& functor) {
  Scope inner = scope;
  inner.path = scope.inside_module(functor.parameter.name.name).path;
  const Module* module = check_module(inner, argument);
  if (!boost::get<syntax::Structure>(&scope[argument].node)) return module;
  for (Entry* entry : module->members) {
    if (entry->space() != Space::Type || entry->is_broken) continue;
    Declaration& declaration = scope.types()[entry->as<TypeName>().declaration];
    if (declaration.definition && declaration.visibility == Visibility::Public &&
        declaration.name.starts_with(inner.path.text()))
      declaration.visibility = Visibility::Anonymous;
  }
  return module;
}

/// Outside a functor, the types of its parameter are those of its argument.
void reveal(Types& types, const Sealed& sealed) {
  for (DeclarationId id : sealed.hidden) types[id].visibility = Visibility::Anonymous;
  if (Functor* functor = sealed.module->functor) {
    functor->is_revealed = true;
    for (const Sealed& result : functor->results) reveal(types, result);
  }
  for (Entry* entry : sealed.module->members)
    if (entry->space() == Space::Module && !entry->as<ModuleName>().is_alias)
      reveal(types, {entry->as<ModuleName>().module});
}

Module* check_application(const Scope& scope, const syntax::FunctorApplication& source, Location location) {
  // The argument runs before the functor does, so `F (A) (B)` runs B and then A.
  Steps functor_steps;
  Scope later = scope;
  if (source.argument) later.steps = &functor_steps;
  const Module* functor = check_module(later, source.functor);
  if (!functor->functor)
    throw CompileError(scope[source.functor].location,
                       "this module is not a functor, so it cannot be applied");
  const bool takes_unit = !functor->functor->parameter.type;
  if (takes_unit && source.argument) throw CompileError(location, "this functor can only be applied to ()");
  if (!source.argument)
    return apply_functor(scope, *functor, {takes_unit ? nullptr : scope.new_module({}), location});

  const Module* argument = check_argument(scope, source.argument, *functor->functor);
  std::ranges::move(functor_steps, std::back_inserter(*scope.steps));
  return apply_functor(scope, *functor,
                       {argument, scope[source.argument].location, is_path(scope, source.argument)});
}

/// The result of `functor`, in `scope`, where its parameter has been bound.
Module* build_result(const Scope& site, const Scope& scope, Functor& functor,
                     const FunctorArgument& argument) {
  if (functor.body && !functor.is_type_only) return check_module(scope, functor.body);
  Module* result = functor.body ? module_type_of(scope, *check_module(scope.dry_run(), functor.body),
                                                 TypeIdentity::Forgotten)
                                : instantiate_signature(scope, functor.result);
  if (!functor.implementation) return result;
  // The two were matched when the signature was given, and have been made more abstract since.
  Scope unchecked = site;
  unchecked.sight = Sight::Everything;
  const Module* actual = apply_functor(unchecked, *functor.implementation, argument);
  functor.results.push_back({result, ascribe(unchecked, *actual, *result, argument.location)});
  if (functor.is_revealed) reveal(site.types(), functor.results.back());
  return result;
}

/// The types of `F (X)` are as old as `F` and `X`, wherever the application is.
void backdate(Types& types, const std::vector<DeclarationId>& declared, Level level) {
  for (DeclarationId id : declared) {
    types[id].level = std::min(types[id].level, level);
    std::erase_if(types[id].captured, [&](TypeId variable) { return types[variable].level > level; });
  }
}

/// Makes the new types of an application equal to those of the first application to the same argument.
void identify(Types& types, const std::vector<DeclarationId>& declared,
              const std::vector<DeclarationId>& first) {
  const auto arity = [&](DeclarationId id) { return types[id].parameters.size(); };
  if (!std::ranges::equal(declared, first, {}, arity, arity)) return;
  for (std::size_t i = 0; i < declared.size(); ++i) {
    Declaration& declaration = types[declared[i]];
    const bool is_visible_abbreviation =
        declaration.definition &&
        (declaration.visibility == Visibility::Public || declaration.visibility == Visibility::Anonymous);
    if (is_visible_abbreviation) continue;
    declaration.definition = types.applied(first[i], declaration.parameters);
    declaration.visibility = Visibility::Public;
  }
}

void make_applicative(const Scope& site, const Module& functor, const Module& argument, Module& result,
                      const std::vector<DeclarationId>& declared) {
  const Level level = std::max(functor.level, argument.level);
  backdate(site.types(), declared, level);
  result.level = std::min(result.level, level);
  const auto [first, is_new] = site.context->applications.try_emplace(
      {functor.identity, argument.identity}, Context::Application{&result, declared});
  if (is_new) return;
  identify(site.types(), declared, first->second.declared);
  if (result.identity == &result) result.identity = first->second.result->identity;
}

}  // namespace

Module* new_functor(const Scope& scope, Functor functor) {
  Module* module = scope.new_module({});
  module->functor = &scope.context->functors.emplace_back(std::move(functor));
  return module;
}

Module* formal_argument(const Scope& site, const Functor& functor) {
  if (!functor.parameter.type) return nullptr;
  Scope scope = functor.scope.at(site);
  scope.path = Name(functor.parameter.name.name.string() + ".");
  return instantiate_signature(scope, functor.parameter.type);
}

void try_out(const Scope& scope, const Module& functor) {
  if (scope.is_trusted()) return;
  const Scope trial = scope.dry_run();
  const int errors_before = scope.context->error_count;
  apply_functor(trial, functor,
                {.module = formal_argument(trial, *functor.functor),
                 .location = functor.functor->parameter.name.location,
                 .is_formal = true});
  if (scope.context->error_count > errors_before) throw Abandoned();
}

Module* apply_functor(const Scope& site, const Module& module, const FunctorArgument& argument) {
  if (++site.context->application_count > max_applications)
    throw CompileError({}, "this program applies functors too often: the limit is 20,000 times");
  Functor& functor = *module.functor;
  std::vector<DeclarationId> declared, parameter_types;
  Scope inner_site = site;
  inner_site.declared = &declared;
  Scope scope = functor.scope.at(inner_site);
  scope.is_repeat = !argument.is_formal;

  // The body sees its parameter as abstract, as when it was first checked, so inference goes the same way.
  Module* parameter = formal_argument(inner_site, functor);
  if (parameter) {
    parameter_types = ascribe(site, *argument.module, *parameter, argument.location);
    if (argument.has_name) parameter->identity = argument.module->identity;
    scope.add(scope.new_entry(
        {functor.parameter.name.name, functor.parameter.name.location, ModuleName{parameter}}));
  }
  Module* result =
      build_result(inner_site, scope, functor, {parameter, argument.location, argument.has_name});
  if (parameter) reveal(site.types(), {parameter, parameter_types});

  if (argument.has_name) make_applicative(site, module, *argument.module, *result, declared);
  if (site.declared) site.declared->insert(site.declared->end(), declared.begin(), declared.end());
  return result;
}

Module* check_module(const Scope& scope, syntax::ModuleId id) {
  return match(
      scope[id].node,  //
      [&](const syntax::ModulePath& path) { return lookup_module(scope, path.path); },
      [&](const syntax::Structure& structure) {
        Scope inner = scope;
        return scope.new_module(check_items(inner, structure.items, ItemList::Structure));
      },
      [&](const syntax::Functor& functor) { return check_functor(scope, functor); },
      [&](const syntax::FunctorApplication& application) {
        return check_application(scope, application, scope[id].location);
      },
      [&](const syntax::ConstrainedModule& constrained) {
        const Module* actual = check_module(scope, constrained.module);
        Module* sealed = instantiate_signature(scope, constrained.type);
        ascribe(scope, *actual, *sealed, scope[constrained.module].location);
        return sealed;
      });
}

}  // namespace mincc::typing
