#include "typing/library.hpp"

#include <algorithm>

#include "typing/declarations.hpp"
#include "typing/items.hpp"
#include "typing/recovery.hpp"
#include "typing/syntax_queries.hpp"

namespace mincc::typing {
namespace {

Module* load(Context& context, Name name) {
  context.library_modules[name] = nullptr;
  Scope scope = context.library_scope;
  scope.tree = &context.library_trees.emplace_back(context.library.parse(name));
  scope.defers = name != "Prelude";
  if (name != "Prelude") scope.exception_path = Name("Stdlib.");
  if (name != "Stdlib" && is_public_module(name)) scope = scope.inside_module(name);
  Entries members = check_items(scope, scope.tree->top_level, ItemList::Structure);
  return context.library_modules[name] = scope.new_module(std::move(members));
}

Entries predefined_entries(const Scope& scope) {
  Entries entries;
  for (DeclarationId id : IdRange<DeclarationId>{predefined::option.index + 1})
    for (Entry* entry : entries_for(scope, Name(scope.types()[id].name), id)) entries.push_back(entry);
  return entries;
}

/// Records what the prelude defines for the later stages, and shows its types and exceptions to `user`.
void export_prelude(const Module& prelude, Scope& user) {
  Program::Prelude& exported = user.program().prelude;
  for (Entry* entry : prelude.members) {
    if (entry->space() == Space::Value && entry->as<Value>().variable)
      exported.values[entry->name] = entry->as<Value>().variable;
    const bool is_exception = entry->space() == Space::Constructor && entry->as<ConstructorName>().exception;
    if (is_exception) exported.exceptions[entry->name] = entry->as<ConstructorName>().exception;
    if (entry->space() == Space::Type) exported.types[entry->name] = entry->as<TypeName>().declaration;
    if (is_exception || entry->space() == Space::Type) user.add(entry);
  }
  user.context->lazy_type = exported.types.at(Name("lazy_t"));
}

void check_now(Deferred& deferred) {
  if (deferred.defined.empty()) deferred.defined = check_item(deferred.scope, *deferred.item);
}

void check_whole_library(Context& context) {
  for (Name name : context.library.modules) library_module(context, name);
  // The list grows as functors are applied.
  for (std::size_t i = 0; i < context.deferred.size(); ++i) {
    Deferred& deferred = context.deferred[i];
    check_or_recover(deferred.scope, *deferred.item, [&] {
      check_now(deferred);
      return Entries();
    });
  }
}

}  // namespace

Scope initial_scope(Context& context) {
  Scope user;
  user.context = &context;
  user.steps = &context.program.steps;
  user.add(predefined_entries(user));

  Scope& library = context.library_scope = user;
  library.is_library = true;
  library.sight = Sight::Library;
  const Module& prelude = *load(context, Name("Prelude"));
  library.add(prelude.members);
  export_prelude(prelude, user);

  const Module& stdlib = *load(context, Name("Stdlib"));
  library.add(stdlib.members);
  user.add(user.members(stdlib));
  user.add(user.members(*load(context, Name("Course"))));
  if (context.dialect == syntax::Dialect::MinCaml)
    user.add(user.members(*load(context, Name("Course_dialect"))));
  if (context.library.check_everything) check_whole_library(context);
  return user.deeper();
}

Module* library_module(Context& context, Name name) {
  const auto loaded = context.library_modules.find(name);
  if (loaded != context.library_modules.end()) return loaded->second;
  return std::ranges::count(context.library.modules, name) > 0 ? load(context, name) : nullptr;
}

bool is_public_module(Name name) {
  return name != "Prelude" && !name.text().starts_with("Course") && !name.text().starts_with("Internal");
}

bool can_defer(const Scope& scope, const syntax::Item& item) {
  if (!scope.defers) return false;
  if (const auto* declaration = boost::get<syntax::ValueDeclaration>(&item.node))
    return declaration->primitive.has_value();
  const auto* let = boost::get<syntax::Let>(&item.node);
  // Anything else might have effects, or depend on them, and so must keep its place.
  return let && std::ranges::all_of(let->bindings, [&](const syntax::Binding& binding) {
           const auto& value = scope[binding.value].node;
           return !bound_name(*scope.tree, binding.pattern).empty() &&
                  (is_function(*scope.tree, binding.value) || boost::get<syntax::Variable>(&value) ||
                   boost::get<syntax::Constant>(&value));
         });
}

Entries defer(const Scope& scope, const syntax::Item& item) {
  const Value value{.deferred = &scope.context->deferred.emplace_back(Deferred{scope, &item})};
  if (const auto* declaration = boost::get<syntax::ValueDeclaration>(&item.node))
    return {scope.new_entry({declaration->name.name, declaration->name.location, value})};
  Entries entries;
  for (const syntax::Binding& binding : boost::get<syntax::Let>(item.node).bindings)
    entries.push_back(
        scope.new_entry({bound_name(*scope.tree, binding.pattern), scope[binding.pattern].location, value}));
  return entries;
}

void check_if_deferred(Entry& entry) {
  Deferred* deferred = entry.as<Value>().deferred;
  if (!deferred) return;
  check_now(*deferred);
  entry.meaning = (*std::ranges::find(deferred->defined, entry.name, &Entry::name))->meaning;
}

}  // namespace mincc::typing
