#include "mono/grounding.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "support/diagnostic.hpp"

namespace mincc::mono {
namespace {

using SourceKind = typing::Type::Kind;

/// In the order of `typing::predefined`.
constexpr std::array abstract_kinds{Kind::Int,   Kind::Char,  Kind::String,    Kind::String, Kind::Float,
                                    Kind::Int32, Kind::Int64, Kind::Exception, Kind::Array};
/// What fits in an object's header.
constexpr std::size_t most_constructors = 1 << 15;

/// A type of a local module may mention type variables from outside. They count as further parameters.
std::vector<typing::TypeId> all_parameters(const typing::Declaration& declaration) {
  std::vector<typing::TypeId> all = declaration.parameters;
  all.insert(all.end(), declaration.captured.begin(), declaration.captured.end());
  return all;
}

}  // namespace

Grounding::Scope::Scope(Grounding& grounding, Choices choices)
    : grounding_(grounding), outer_choices_(std::move(choices)), outer_epoch_(grounding.epoch_) {
  for (auto& [variable, choice] : outer_choices_) std::swap(grounding.known_[variable].chosen, choice);
  if (!outer_choices_.empty()) grounding.epoch_ = ++grounding.epoch_count_;
}

Grounding::Scope::~Scope() {
  for (auto choice = outer_choices_.rbegin(); choice != outer_choices_.rend(); ++choice)
    grounding_.known_[choice->first].chosen = choice->second;
  grounding_.epoch_ = outer_epoch_;
}

TypeId Grounding::ground(Types& types, typing::TypeId type) {
  type = source_.resolve(type);
  Known& known = known_[type];
  if (known.chosen) return known.chosen;
  if (known.epoch == epoch_) return known.ground;

  const typing::Type& node = source_[type];
  TypeIds arguments;
  for (const typing::TypeId argument : node.arguments) arguments.push_back(ground(types, argument));
  if (node.kind == SourceKind::Arrow || node.kind == SourceKind::Tuple) {
    known.ground = types.intern(node.kind == SourceKind::Arrow ? Kind::Function : Kind::Tuple, arguments);
  } else {
    const auto declaration = node.kind == SourceKind::Applied ? node.declaration : typing::predefined::unit;
    for (const typing::TypeId outer : source_[declaration].captured)
      arguments.push_back(ground(types, outer));
    known.ground = ground_applied(types, declaration, std::move(arguments));
  }
  known.epoch = epoch_;
  return known.ground;
}

TypeId Grounding::ground_applied(Types& types, typing::DeclarationId id, TypeIds arguments) {
  if (id.index < abstract_kinds.size()) return types.intern(abstract_kinds[id.index], std::move(arguments));
  const typing::Declaration& declaration = source_[id];
  if (!declaration.definition) {
    const bool is_record = declaration.kind == typing::Declaration::Kind::Record;
    const TypeId type =
        types.intern(is_record ? Kind::Record : Kind::Variant, std::move(arguments), id.index);
    if (types[type].name.empty()) types[type].name = Name(declaration.name);
    types[type].is_unboxed = declaration.is_unboxed;
    return type;
  }
  TypeId& expansion = expansions_[{id, arguments}];
  if (!expansion) {
    const Scope scope(*this, parameters_as(declaration, arguments));
    expansion = ground(types, declaration.definition);
  }
  return expansion;
}

Grounding::Choices Grounding::parameters_as(const typing::Declaration& declaration,
                                            const TypeIds& arguments) const {
  Choices choices;
  for (const typing::TypeId parameter : all_parameters(declaration)) {
    const typing::TypeId variable = source_.resolve(parameter);
    const TypeId argument = arguments[choices.size()];
    choices.emplace_back(variable, source_[variable].kind == SourceKind::Variable ? argument : TypeId());
  }
  return choices;
}

std::vector<Constructor> Grounding::expand(Types& types, TypeId type) {
  const typing::Declaration& declaration = source_[typing::DeclarationId(types[type].declaration)];
  const auto is_float = [&](const typing::Field& field) {
    return types[ground(types, field.type)].kind == Kind::Float;
  };
  const bool is_float_record =
      !declaration.is_inline_record && std::ranges::all_of(declaration.fields, is_float);
  const Scope scope(*this, parameters_as(declaration, types[type].arguments));

  std::vector<Constructor> constructors;
  if (types[type].kind == Kind::Record) {
    constructors.push_back({.is_float_record = is_float_record});
    for (const typing::Field& field : declaration.fields)
      constructors[0].fields.push_back({ground(types, field.type), field.is_mutable});
  }
  for (const auto& [name, arguments] : declaration.constructors) {
    Constructor made{name};
    for (const typing::TypeId argument : arguments) {
      made.fields.push_back({ground(types, argument)});
      Type& field = types[made.fields.back().type];
      made.has_inline_record =
          field.kind == Kind::Record && source_[typing::DeclarationId(field.declaration)].is_inline_record;
      if (made.has_inline_record) field.inline_tag = constructors.size();
    }
    if (!arguments.empty() && declaration.constructors.size() > most_constructors)
      throw CompileError(declaration.location, "a type with arguments may have at most 32,768 constructors");
    constructors.push_back(std::move(made));
  }
  return constructors;
}

Grounding::Choices Grounding::solve(Types& types, typing::TypeId scheme, TypeId instance) {
  Seen seen;
  Choices choices;
  solve(types, scheme, instance, seen, choices);
  return choices;
}

void Grounding::solve(Types& types, typing::TypeId scheme, TypeId instance, Seen& seen, Choices& choices) {
  scheme = source_.resolve(scheme);
  const typing::Type& node = source_[scheme];
  std::vector<typing::TypeId> parts(node.arguments.begin(), node.arguments.end());
  const typing::Declaration* declaration =
      node.kind == SourceKind::Applied ? &source_[node.declaration] : nullptr;
  if (declaration != nullptr)
    parts.insert(parts.end(), declaration->captured.begin(), declaration->captured.end());
  if (declaration != nullptr && parts.empty()) return;

  // A type is a graph, which may be exponentially smaller than the tree that it stands for.
  const auto place = std::ranges::lower_bound(seen, scheme);
  if (place != seen.end() && *place == scheme) return;
  seen.insert(place, scheme);
  if (node.kind == SourceKind::Variable) choices.emplace_back(scheme, instance);

  const bool is_abbreviation = declaration != nullptr && declaration->definition;
  const TypeIds& instances =
      is_abbreviation ? arguments_of(types, node.declaration, instance) : types[instance].arguments;
  for (std::size_t index = 0; index < parts.size(); ++index)
    if (instances[index]) solve(types, parts[index], instances[index], seen, choices);
}

/// The arguments for which `abbreviation` expands to `instance`; none for those that it ignores.
const TypeIds& Grounding::arguments_of(Types& types, typing::DeclarationId abbreviation, TypeId instance) {
  TypeIds& arguments = contractions_[{abbreviation, instance}];
  if (!arguments.empty()) return arguments;
  const Choices choices = solve(types, source_[abbreviation].definition, instance);
  for (const typing::TypeId parameter : all_parameters(source_[abbreviation])) {
    const auto choice = std::ranges::find(choices, source_.resolve(parameter), &Choices::value_type::first);
    arguments.push_back(choice == choices.end() ? TypeId() : choice->second);
  }
  return arguments;
}

}  // namespace mincc::mono
