#include "typing/lookup.hpp"

#include "typing/library.hpp"
#include "typing/unbound.hpp"

namespace mincc::typing {
namespace {

Entry* latest_visible(const Scope& scope, const Names& names, Space space, Name name) {
  const Names::Node* node = names.find(space, name);
  while (node && !scope.sees(*node->entry)) node = node->shadowed;
  if (!node) return nullptr;
  if (node->entry->is_broken) throw Abandoned();
  if (space == Space::Value) check_if_deferred(*node->entry);
  return node->entry;
}

/// The module `name` of `parent`, or of the scope. The library's modules are in every scope and in Stdlib.
Module* find_module(const Scope& scope, const Module* parent, Name name) {
  if (Entry* entry = latest_visible(scope, parent ? parent->names : scope.names, Space::Module, name))
    return entry->as<ModuleName>().module;
  if (parent && parent != scope.context->library_modules[Name("Stdlib")]) return nullptr;
  return scope.is_library || is_public_module(name) ? library_module(*scope.context, name) : nullptr;
}

}  // namespace

const Module* qualifier(const Scope& scope, const syntax::Path& path) {
  const Module* module = nullptr;
  for (auto name = path.modules.begin(); name != path.modules.end(); ++name) {
    module = find_module(scope, module, *name);
    if (!module) throw unbound(scope, Space::Module, {{path.modules.begin(), name}, *name, path.location});
    if (module->functor)
      throw CompileError(path.location,
                         name->string() + " is a functor: apply it to get a module with members");
  }
  return module;
}

Entries find_all(const Scope& scope, Space space, const syntax::Path& path) {
  const Module* module = qualifier(scope, path);
  Entries entries;
  for (auto* node = (module ? module->names : scope.names).find(space, path.name); node;
       node = node->shadowed) {
    if (node->entry->is_broken) throw Abandoned();
    if (scope.sees(*node->entry)) entries.push_back(node->entry);
  }
  return entries;
}

Entry* find(const Scope& scope, Space space, const syntax::Path& path) {
  const Module* module = qualifier(scope, path);
  return latest_visible(scope, module ? module->names : scope.names, space, path.name);
}

Entry* find_member(const Scope& scope, const Module& module, Space space, Name name) {
  return latest_visible(scope, module.names, space, name);
}

Entry& lookup(const Scope& scope, Space space, const syntax::Path& path) {
  if (Entry* entry = find(scope, space, path)) return *entry;
  throw unbound(scope, space, path);
}

Module* lookup_module(const Scope& scope, const syntax::Path& path) {
  if (Module* module = find_module(scope, qualifier(scope, path), path.name)) return module;
  throw unbound(scope, Space::Module, path);
}

std::string path_text(const syntax::Path& path) {
  std::string text;
  for (Name module : path.modules) text += module.string() + ".";
  return text + path.name.string();
}

}  // namespace mincc::typing
