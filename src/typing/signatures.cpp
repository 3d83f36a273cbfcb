#include "typing/signatures.hpp"

#include <fmt/format.h>

#include "support/match.hpp"
#include "typing/annotation.hpp"
#include "typing/declarations.hpp"
#include "typing/instantiate.hpp"
#include "typing/items.hpp"
#include "typing/lookup.hpp"
#include "typing/module_type_of.hpp"
#include "typing/modules.hpp"
#include "typing/unbound.hpp"
#include "typing/variance.hpp"

namespace mincc::typing {
namespace {

/// Makes the type `id` of a signature stand for `definition`, a type over its parameters.
void define(const Scope& scope, DeclarationId id, TypeId definition, Location location) {
  Types& types = scope.types();
  Declaration& declaration = types[id];
  if (declaration.definition && !declaration.is_private) {
    const TypeId instance = instantiate(types, id, scope.level + 1, Type::Kind::Rigid);
    if (scope.solver().unify(instance, part_of(types, instance, definition)))
      throw CompileError(location,
                         fmt::format("the signature already defines {} as another type", declaration.name));
    return;
  }
  declaration.definition = definition;
  declaration.visibility = Declaration::Visibility::Public;
  declaration.variances.assign(declaration.parameters.size(), {});
  infer_variances(types, {&id, 1});
}

Entry& constrained_member(const Scope& scope, const Module& signature, Space space, Name name,
                          Location location) {
  Entry* entry = find_member(scope, signature, space, name);
  if (!entry)
    throw CompileError(location, fmt::format("the signature has no {} {}", noun_for(space), name.text()));
  if (space == Space::Module && entry->as<ModuleName>().is_alias)
    throw CompileError(location, fmt::format("{} is an alias, which cannot be constrained", name.text()));
  return *entry;
}

void require_arity(const Declaration& declaration, std::size_t arity, Location location) {
  if (declaration.parameters.size() != arity)
    throw CompileError(location, fmt::format("in the signature, {} takes {}", declaration.name,
                                             count_of(declaration.parameters.size(), "parameter")));
}

void constrain_type(const Scope& scope, DeclarationId id, const syntax::WithConstraint& constraint) {
  Declaration& declaration = scope.types()[id];
  require_arity(declaration, constraint.parameters.size(), constraint.path.location);
  Scope inner = scope;
  TypeVariables variables = name_parameters(constraint.parameters, declaration.parameters);
  inner.type_variables = &variables;
  define(scope, id, translate(inner, constraint.type), constraint.path.location);
  check_repetition(scope, id, constraint.path.location);
  if (constraint.is_destructive) declaration.visibility = Declaration::Visibility::Anonymous;
}

/// Makes each type of `specification` stand for the type of that name in `actual`.
void share_types(const Scope& scope, const Module& specification, const Module& actual, Location location) {
  for (Entry* entry : specification.members) {
    const bool is_module = entry->space() == Space::Module && !entry->as<ModuleName>().is_alias;
    if (!is_module && entry->space() != Space::Type) continue;
    Entry* counterpart = find_member(scope, actual, entry->space(), entry->name);
    if (!counterpart)
      throw CompileError(
          location, fmt::format("this module has no {} {}", noun_for(entry->space()), entry->name.text()));
    if (is_module) {
      share_types(scope, *entry->as<ModuleName>().module, *counterpart->as<ModuleName>().module, location);
      continue;
    }
    const DeclarationId id = entry->as<TypeName>().declaration,
                        original = counterpart->as<TypeName>().declaration;
    require_arity(scope.types()[id], scope.types()[original].parameters.size(), location);
    define(scope, id, scope.types().applied(original, scope.types()[id].parameters), location);
  }
}

void constrain_module(const Scope& scope, ModuleName& name, const syntax::WithConstraint& constraint) {
  const Module* actual = check_module(scope.dry_run(), constraint.module);
  share_types(scope, *name.module, *actual, scope[constraint.module].location);
  name.module = module_type_of(scope, *actual, TypeIdentity::Kept);
  name.module->identity = actual->identity;
}

void remove_member(const Scope& scope, Module& signature, Entry& removed) {
  const DeclarationId type =
      removed.space() == Space::Type ? removed.as<TypeName>().declaration : DeclarationId();
  std::erase_if(signature.members, [&](Entry* entry) {
    return entry == &removed ||
           (entry->space() == Space::Constructor && entry->as<ConstructorName>().declaration == type) ||
           (entry->space() == Space::Field && entry->as<FieldName>().declaration == type);
  });
  signature.names = scope.new_module(signature.members)->names;
}

void constrain(const Scope& scope, Module* signature, const syntax::WithConstraint& constraint) {
  const syntax::Path& path = constraint.path;
  for (Name name : path.modules)
    signature =
        constrained_member(scope, *signature, Space::Module, name, path.location).as<ModuleName>().module;
  Entry& entry = constrained_member(scope, *signature, constraint.type ? Space::Type : Space::Module,
                                    path.name, path.location);
  if (constraint.type)
    constrain_type(scope, entry.as<TypeName>().declaration, constraint);
  else
    constrain_module(scope, entry.as<ModuleName>(), constraint);
  if (constraint.is_destructive) remove_member(scope, *signature, entry);
}

/// `module type of` forgets which types a module has only if it is given the module's own name. In OCaml
/// the library's modules, which have no entry here, are known by aliases.
TypeIdentity identity_of(const Scope& scope, syntax::ModuleId module) {
  const auto* name = boost::get<syntax::ModulePath>(&scope[module].node);
  Entry* entry = name ? find(scope, Space::Module, name->path) : nullptr;
  return entry && !entry->as<ModuleName>().is_alias ? TypeIdentity::Forgotten : TypeIdentity::Kept;
}

Module* instantiate_functor_type(const Scope& scope, const syntax::FunctorType& type) {
  Module* module = new_functor(scope, {scope, type.parameter, {}, type.result});
  try_out(scope, *module);
  return module;
}

}  // namespace

Module* instantiate_signature(const Scope& scope, const std::vector<syntax::ItemId>& items) {
  Scope inner = scope;
  inner.steps = &scope.context->discarded_steps;
  inner.defers = false;
  return scope.new_module(check_items(inner, items, ItemList::Signature));
}

Module* instantiate_signature(const Scope& scope, syntax::ModuleTypeId id) {
  return match(
      scope[id].node,
      [&](const syntax::ModuleTypePath& path) {
        const Signature& named = *lookup(scope, Space::ModuleType, path.path).as<ModuleTypeName>().signature;
        Scope inner = named.scope.at(scope);
        inner.is_repeat = true;
        return instantiate_signature(inner, named.type);
      },
      [&](const syntax::Signature& signature) { return instantiate_signature(scope, signature.items); },
      [&](const syntax::FunctorType& type) { return instantiate_functor_type(scope, type); },
      [&](const syntax::ConstrainedModuleType& constrained) {
        Module* signature = instantiate_signature(scope, constrained.base);
        for (const syntax::WithConstraint& constraint : constrained.constraints)
          constrain(scope, signature, constraint);
        return signature;
      },
      [&](const syntax::TypeOfModule& type) {
        return module_type_of(scope, *check_module(scope.dry_run(), type.module),
                              identity_of(scope, type.module));
      });
}

}  // namespace mincc::typing
