#include "typing/scope.hpp"

#include <fmt/format.h>

namespace mincc::typing {

TypeId Scope::basic(DeclarationId declaration) const {
  TypeId& type = context->basic_types[declaration.index];
  if (!type) type = types().applied(declaration);
  return type;
}

bool Scope::is_trusted() const { return is_repeat || (defers && !context->library.check_everything); }

Entry* Scope::new_entry(Entry entry) const { return &context->entries.emplace_back(std::move(entry)); }

void Scope::add(Entry* entry) { names.add(context->name_nodes, entry); }

void Scope::add(const Entries& entries) {
  for (Entry* entry : entries) add(entry);
}

Entries Scope::members(const Module& module) const {
  Entries visible = module.members;
  std::erase_if(visible, [&](const Entry* entry) { return !sees(*entry); });
  return visible;
}

Module* Scope::new_module(Entries members) const {
  // A signature that holds two of another doubles the number of modules.
  constexpr std::size_t max_modules = 200'000, max_names = 4'000'000;
  if (context->modules.size() >= max_modules || context->entries.size() >= max_names)
    throw CompileError({},
                       "with its signatures and functors written out, this program has over 200,000 modules "
                       "or 4,000,000 names");
  Module& module = context->modules.emplace_back();
  module.level = level;
  module.members = std::move(members);
  for (Entry* entry : module.members) module.names.add(context->name_nodes, entry);
  return &module;
}

DeclarationId Scope::declare(Declaration declaration) const {
  declaration.name.insert(0, path.text());
  declaration.level = level;
  declaration.captured.clear();
  for (const LocalType* type = local_types; type; type = type->outer)
    declaration.captured.push_back(type->variable);
  const DeclarationId id = types().declare(std::move(declaration));
  if (declared) declared->push_back(id);
  return id;
}

Scope Scope::at(const Site& site) const {
  Scope moved = *this;
  static_cast<Site&>(moved) = site;
  return moved;
}

Scope Scope::deeper() const {
  Scope inner = *this;
  ++inner.level;
  return inner;
}

Scope Scope::inside_module(Name name) const {
  Scope inner = *this;
  inner.path = Name(fmt::format("{}{}.", path.text(), name.text()));
  if (!is_local) inner.exception_path = Name(fmt::format("{}{}.", exception_path.text(), name.text()));
  return inner;
}

Scope Scope::dry_run() const {
  Scope inner = deeper();
  inner.steps = &context->discarded_steps;
  inner.declared = nullptr;
  return inner;
}

void Scope::warn(Diagnostic warning) const {
  if (is_library) return;
  warning.severity = Diagnostic::Severity::Warning;
  context->report(std::move(warning));
}

void Context::report(Diagnostic diagnostic) {
  if (!reported.emplace(diagnostic.location.begin, diagnostic.location.end, diagnostic.severity).second)
    return;
  if (diagnostic.severity == Diagnostic::Severity::Error) ++error_count;
  diagnostics.push_back(std::move(diagnostic));
}

const syntax::Attribute* find_attribute(const syntax::Attributes& attributes, std::string_view name) {
  for (const syntax::Attribute& attribute : attributes)
    if (attribute.name == name) return &attribute;
  return nullptr;
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace mincc::typing
