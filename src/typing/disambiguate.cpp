#include "typing/disambiguate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "typing/instantiate.hpp"
#include "typing/lookup.hpp"
#include "typing/unbound.hpp"

namespace mincc::typing {
namespace {

using Fields = std::vector<const syntax::Path*>;

template <class Member>
std::optional<std::uint32_t> index_of(const std::vector<Member>& members, Name name) {
  const auto found = std::ranges::find(members, name, &Member::name);
  if (found == members.end()) return {};
  return found - members.begin();
}

template <class Member>
CompileError no_such_member(const Declaration& type, const std::vector<Member>& members, const char* noun,
                            const syntax::Path& path) {
  std::vector<Name> names;
  for (const Member& member : members)
    if (member.name != path.name) names.push_back(member.name);
  return CompileError({path.location,
                       fmt::format("the type {} has no {} {}", type.name, noun, path_text(path)),
                       {},
                       spelling_hints(path.name, names)});
}

/// Whether a meaning of `path` belongs to `type`. A plain name is taken from the type, even if out of scope.
template <class Meaning>
bool may_belong_to(const Scope& scope, Space space, const syntax::Path& path, DeclarationId type) {
  return path.modules.empty() || std::ranges::any_of(find_all(scope, space, path), [&](Entry* entry) {
           const auto original = [&](DeclarationId id) {
             return scope.solver().head(instantiate(scope.types(), id, scope.level)).declaration;
           };
           return original(entry->as<Meaning>().declaration) == original(type);
         });
}

ConstructorName find_constructor(const Scope& scope, const syntax::Path& path, TypeId known) {
  Entry* latest = find(scope, Space::Constructor, path);
  const DeclarationId variant = scope.solver().representation(known, Declaration::Kind::Variant);
  if (latest && latest->as<ConstructorName>().declaration == variant) return latest->as<ConstructorName>();
  if (variant && may_belong_to<ConstructorName>(scope, Space::Constructor, path, variant)) {
    const Declaration& declaration = scope.types()[variant];
    if (const auto index = index_of(declaration.constructors, path.name)) return {variant, *index};
    if (!latest) throw no_such_member(declaration, declaration.constructors, "constructor", path);
  }
  if (!latest) throw unbound(scope, Space::Constructor, path);
  if (!latest->as<ConstructorName>().exception && scope.solver().is(known, predefined::exn))
    for (Entry* entry : find_all(scope, Space::Constructor, path))
      if (entry->as<ConstructorName>().exception) return entry->as<ConstructorName>();
  return latest->as<ConstructorName>();
}

/// The latest record in scope that has the fields. One field's modules stand for those of all.
DeclarationId record_by_fields(const Scope& scope, const Fields& fields, bool is_complete) {
  const auto qualified =
      std::ranges::find_if(fields, [](const syntax::Path* field) { return !field->modules.empty(); });
  const syntax::Path& guide = qualified == fields.end() ? *fields.front() : **qualified;
  const DeclarationId latest = lookup(scope, Space::Field, guide).as<FieldName>().declaration;
  if (fields.size() == 1 && !is_complete) return latest;
  const auto is_in_latest = [&](const syntax::Path* field) {
    Entry* entry = find(scope, Space::Field, {guide.modules, field->name, field->location});
    return entry && entry->as<FieldName>().declaration == latest;
  };
  const bool has_right_size = !is_complete || scope.types()[latest].fields.size() == fields.size();
  if (has_right_size && std::ranges::all_of(fields, is_in_latest)) return latest;
  const Entries candidates = find_all(scope, Space::Field, guide);
  if (candidates.size() == 1) return latest;
  DeclarationId best;
  for (Entry* candidate : candidates) {
    const DeclarationId id = candidate->as<FieldName>().declaration;
    const std::vector<Field>& declared = scope.types()[id].fields;
    if (!std::ranges::all_of(
            fields, [&](const syntax::Path* field) { return index_of(declared, field->name).has_value(); }))
      continue;
    if (!is_complete || declared.size() == fields.size()) return id;
    if (!best) best = id;
  }
  return best ? best : latest;
}

std::uint32_t field_index(const Scope& scope, DeclarationId record, const syntax::Path& field) {
  // Looking the name up first keeps the cost of a field constant, however many the record has.
  Entry* latest =
      field.modules.empty() ? find(scope, Space::Field, field) : &lookup(scope, Space::Field, field);
  if (latest && latest->as<FieldName>().declaration == record) return latest->as<FieldName>().index;
  const Declaration& declaration = scope.types()[record];
  const auto index = index_of(declaration.fields, field.name);
  if (index && may_belong_to<FieldName>(scope, Space::Field, field, record)) return *index;
  CompileError error = no_such_member(declaration, declaration.fields, "field", field);
  if (latest)
    error.diagnostic.notes.push_back(
        {latest->location, fmt::format("{} belongs to the type {}", field.name.text(),
                                       scope.types()[latest->as<FieldName>().declaration].name)});
  throw error;
}

}  // namespace

ChosenConstructor choose_constructor(const Scope& scope, const syntax::Path& name, TypeId known) {
  const ConstructorName found = find_constructor(scope, name, known);
  if (found.exception)
    return {
        scope.basic(predefined::exn), {found.arguments.begin(), found.arguments.end()}, 0, found.exception};
  Types& types = scope.types();
  ChosenConstructor chosen{instantiate(types, found.declaration, scope.level), {}, found.index};
  for (TypeId argument : types[found.declaration].constructors[found.index].arguments)
    chosen.arguments.push_back(part_of(types, chosen.type, argument));
  return chosen;
}

CompileError wrong_arity(const syntax::Path& constructor, std::size_t arity, std::size_t given,
                         Location location) {
  return CompileError(location, fmt::format("the constructor {} takes {}, but has {} here",
                                            path_text(constructor), count_of(arity, "argument"), given));
}

ChosenRecord choose_record(const Scope& scope, const Fields& fields, TypeId known, bool is_complete) {
  ChosenRecord chosen{scope.solver().representation(known, Declaration::Kind::Record)};
  if (!chosen.declaration) chosen.declaration = record_by_fields(scope, fields, is_complete);
  IdSet<Id<Field>> seen;
  for (const syntax::Path* field : fields) {
    chosen.indices.push_back(field_index(scope, chosen.declaration, *field));
    if (fields.size() > 1 && !seen.insert(Id<Field>(chosen.indices.back())))
      throw CompileError(field->location, fmt::format("the field {} appears twice", field->name.text()));
  }
  return chosen;
}

}  // namespace mincc::typing
