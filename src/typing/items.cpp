#include "typing/items.hpp"

#include <fmt/format.h>

#include "support/match.hpp"
#include "typing/block.hpp"
#include "typing/declarations.hpp"
#include "typing/let.hpp"
#include "typing/library.hpp"
#include "typing/modules.hpp"
#include "typing/recovery.hpp"
#include "typing/signatures.hpp"
#include "typing/syntax_queries.hpp"
#include "typing/unbound.hpp"

namespace mincc::typing {
namespace {

/// The scope for the expressions of one item. A `'a` means one type throughout the item.
Scope for_expressions(const Scope& scope, TypeVariables& variables) {
  Scope inner = scope;
  inner.type_variables = &variables;
  inner.is_local = true;
  inner.declared = nullptr;
  inner.path = inner.exception_path = Name();
  return inner;
}

Entries define_values(const Scope& scope, const syntax::Let& let) {
  TypeVariables variables{scope.level + 1};
  const Entries entries = check_let(for_expressions(scope, variables), let, LetPlace::Structure);
  const std::string_view path = scope.path.text();
  if (!path.empty())
    for (Entry* entry : entries)
      scope.program().variables[entry->as<Value>().variable].module = Name(path.substr(0, path.size() - 1));
  return entries;
}

Entries evaluate(const Scope& scope, syntax::ExprId id) {
  TypeVariables variables{scope.level + 1};
  const Scope inner = for_expressions(scope.deeper(), variables);
  const auto* block = boost::get<syntax::Block>(&scope[id].node);
  const ExprId checked =
      block ? check_block({inner, id, {inner.new_variable()}}, *block, true) : infer(inner, id);
  scope.steps->push_back(Evaluate{checked});
  return {};
}

Entries members_of(const Scope& scope, const Module& module, Location location) {
  if (module.functor)
    throw CompileError(location, "this is a functor: apply it to get a module with members");
  return scope.members(module);
}

Entry* define_module_type(const Scope& scope, const syntax::ModuleTypeDefinition& definition) {
  if (!definition.type)
    throw CompileError(definition.name.location, "mincc does not support abstract module types");
  if (!scope.is_trusted()) instantiate_signature(scope.dry_run(), definition.type);
  const Signature& signature = scope.context->signatures.emplace_back(Signature{scope, definition.type});
  return scope.new_entry({definition.name.name, definition.name.location, ModuleTypeName{&signature}});
}

/// `[@@internal]` on a library item hides all that it defines; in a `let`, on any binding, all of its group.
bool is_internal(const syntax::Item& item) {
  if (const auto* let = boost::get<syntax::Let>(&item.node))
    for (const syntax::Binding& binding : let->bindings)
      if (find_attribute(binding.attributes, "internal")) return true;
  return find_attribute(item.attributes, "internal") != nullptr;
}

/// A structure or a signature may define only one type, exception, module or module type of each name.
class UniqueNames {
 public:
  void add(const Entries& entries) {
    for (Entry* entry : entries) {
      const bool is_exception =
          entry->space() == Space::Constructor && entry->as<ConstructorName>().exception;
      if (!is_exception && entry->space() != Space::Type && entry->space() != Space::Module &&
          entry->space() != Space::ModuleType)
        continue;
      const auto [first, is_new] = seen_.try_emplace({entry->space(), entry->name.index()}, entry->location);
      if (!is_new && entry->name != "_")
        throw CompileError({entry->location,
                            fmt::format("this module already has a {} called {}", noun_for(entry->space()),
                                        entry->name.text()),
                            {{first->second, "it is defined here"}}});
    }
  }

 private:
  std::map<std::pair<Space, std::uint32_t>, Location> seen_;
};

}  // namespace

Entries check_item(const Scope& scope, const syntax::Item& item) {
  return match(
      item.node,  //
      [&](const syntax::Let& let) { return define_values(scope, let); },
      [&](const syntax::Evaluate& statement) { return evaluate(scope, statement.value); },
      [&](const syntax::ValueDeclaration& declaration) {
        Entry* entry = declare_value(scope, declaration);
        entry->as<Value>().external.is_pure = find_attribute(item.attributes, "pure");
        return Entries{entry};
      },
      [&](const syntax::TypeDefinition& definition) { return define_types(scope, definition); },
      [&](const syntax::ExceptionDefinition& definition) {
        return Entries{define_exception(scope, definition)};
      },
      [&](const syntax::ModuleDefinition& definition) {
        Module* module = check_module(scope.inside_module(definition.name.name), definition.module);
        const bool is_alias = boost::get<syntax::ModulePath>(&scope[definition.module].node) != nullptr;
        return Entries{
            scope.new_entry({definition.name.name, definition.name.location, ModuleName{module, is_alias}})};
      },
      [&](const syntax::ModuleDeclaration& declaration) {
        Module* module = instantiate_signature(scope.inside_module(declaration.name.name), declaration.type);
        return Entries{
            scope.new_entry({declaration.name.name, declaration.name.location, ModuleName{module}})};
      },
      [&](const syntax::ModuleTypeDefinition& definition) {
        return Entries{define_module_type(scope, definition)};
      },
      [&](const syntax::Open& open) {
        return members_of(scope, *check_module(scope, open.module), item.location);
      },
      [&](const syntax::Include& include) {
        return members_of(scope, *check_module(scope, include.module), item.location);
      },
      [&](const syntax::IncludeSignature& include) {
        return members_of(scope, *instantiate_signature(scope, include.type), item.location);
      });
}

Entries check_items(Scope& scope, const std::vector<syntax::ItemId>& items, ItemList kind) {
  Entries members;
  UniqueNames unique_names;
  for (syntax::ItemId id : items) {
    const syntax::Item& item = scope[id];
    const bool opens = boost::get<syntax::Open>(&item.node) != nullptr;
    const bool includes =
        boost::get<syntax::Include>(&item.node) || boost::get<syntax::IncludeSignature>(&item.node);
    // A new type is deeper than the weak type variables before it, which therefore cannot stand for it.
    if (kind == ItemList::File && !boost::get<syntax::Let>(&item.node)) ++scope.level;
    const auto check = [&] {
      Entries defined = can_defer(scope, item) ? defer(scope, item) : check_item(scope, item);
      if (kind != ItemList::File && !opens && !includes) unique_names.add(defined);
      return defined;
    };
    Entries entries = kind == ItemList::Signature ? check() : check_or_recover(scope, item, check);
    if (scope.is_library && is_internal(item))
      for (Entry*& entry : entries) {
        entry = scope.new_entry(*entry);
        entry->is_internal = true;
      }
    scope.add(entries);
    if (!opens) members.insert(members.end(), entries.begin(), entries.end());
  }
  return members;
}

}  // namespace mincc::typing
