#include "typing/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "typing/annotation.hpp"
#include "typing/compare_declarations.hpp"
#include "typing/lookup.hpp"
#include "typing/variance.hpp"

namespace mincc::typing {
namespace {

template <class Named>
void require_distinct(const std::vector<Named>& items, const char* noun) {
  if (items.size() < 2) return;
  std::unordered_set<Name> seen;
  for (const Named& item : items)
    if (!seen.insert(item.name.name).second && item.name.name != "_")
      throw CompileError(item.name.location,
                         fmt::format("the {} {} is declared twice", noun, item.name.name.text()));
}

Variance stated_variance(const syntax::TypeParameter& parameter) {
  using Stated = syntax::TypeParameter::Variance;
  return {parameter.variance != Stated::Contravariant, parameter.variance != Stated::Covariant};
}

std::vector<Field> translate_fields(const Scope& scope, const std::vector<syntax::FieldDeclaration>& fields) {
  require_distinct(fields, "field");
  std::vector<Field> translated;
  for (const auto& field : fields)
    translated.push_back({field.name.name, translate(scope, field.type), field.is_mutable});
  return translated;
}

/// An inline record becomes a type of its own, with the `parameters` of its variant.
Constructor translate_constructor(const Scope& scope, const syntax::ConstructorDeclaration& source,
                                  const std::vector<TypeId>& parameters) {
  Constructor constructor{source.name.name};
  for (syntax::TypeId argument : source.arguments)
    constructor.arguments.push_back(translate(scope, argument));
  if (source.fields.empty()) return constructor;
  const DeclarationId record = scope.declare({.name = source.name.name.string(),
                                              .location = source.name.location,
                                              .kind = Declaration::Kind::Record,
                                              .parameters = parameters,
                                              .fields = translate_fields(scope, source.fields),
                                              .is_inline_record = true,
                                              .variances = std::vector<Variance>(parameters.size())});
  constructor.arguments.push_back(scope.types().applied(record, parameters));
  return constructor;
}

/// The declaration without its body, which may mention it.
DeclarationId declare_header(const Scope& scope, const syntax::TypeDeclaration& source) {
  require_distinct(source.parameters, "type parameter");
  Declaration declaration{.name = source.name.name.string(), .location = source.name.location};
  declaration.kind = source.kind == syntax::TypeDeclaration::Kind::Variant  ? Declaration::Kind::Variant
                     : source.kind == syntax::TypeDeclaration::Kind::Record ? Declaration::Kind::Record
                                                                            : Declaration::Kind::Abstract;
  declaration.is_private = source.is_private;
  declaration.is_unboxed = static_cast<bool>(find_attribute(source.attributes, "unboxed"));
  const bool is_hidden = scope.is_library && find_attribute(source.attributes, "abstract");
  if (is_hidden) declaration.visibility = Declaration::Visibility::Library;
  if (source.is_private && declaration.kind == Declaration::Kind::Abstract)
    declaration.visibility = Declaration::Visibility::Sealed;
  const bool is_opaque =
      declaration.kind == Declaration::Kind::Abstract && (!source.manifest || source.is_private);
  for (const syntax::TypeParameter& parameter : source.parameters) {
    declaration.parameters.push_back(scope.types().variable(generic_level));
    declaration.variances.push_back(is_opaque || is_hidden ? stated_variance(parameter) : Variance{});
  }
  // Messages say `int list`, not `int List.t`.
  if (scope.is_library && source.manifest && declaration.kind != Declaration::Kind::Abstract && !is_hidden)
    declaration.visibility = Declaration::Visibility::Anonymous;
  const DeclarationId id = scope.declare(std::move(declaration));
  if (scope.is_library && find_attribute(source.attributes, "format")) scope.context->format_type = id;
  return id;
}

/// Adds the inline records that it declares to `group`.
void translate_body(Scope scope, const syntax::TypeDeclaration& source, DeclarationId id,
                    std::vector<DeclarationId>& group) {
  Declaration& declaration = scope.types()[id];
  TypeVariables variables = name_parameters(source.parameters, declaration.parameters);
  scope.type_variables = &variables;
  if (source.manifest) declaration.definition = translate(scope, source.manifest);
  declaration.fields = translate_fields(scope, source.fields);
  require_distinct(source.constructors, "constructor");
  for (const auto& constructor : source.constructors) {
    declaration.constructors.push_back(translate_constructor(scope, constructor, declaration.parameters));
    if (const DeclarationId record =
            inline_record(scope.types(), declaration.constructors.back().arguments)) {
      scope.types()[record].is_private = declaration.is_private;
      group.push_back(record);
    }
  }
}

/// Refuses `type t = t list`, whose expansion would never end.
class CycleCheck {
 public:
  /// Types declared before `first` are known to be free of cycles.
  CycleCheck(const Types& types, DeclarationId first) : types_(types), first_(first) {}

  void visit(DeclarationId id) {
    const Declaration& declaration = types_[id];
    if (id < first_ || !declaration.definition || finished_.contains(id)) return;
    if (!started_.insert(id).second)
      throw CompileError(
          {declaration.location,
           fmt::format("the abbreviation {} contains itself", declaration.name),
           {},
           {"only a variant or a record can be recursive: put the recursion under a constructor"}});
    visit(declaration.definition);
    finished_.insert(id);
  }

 private:
  void visit(TypeId id) {
    const Type& type = types_.resolved(id);
    if (type.declaration) visit(type.declaration);
    for (TypeId argument : type.arguments) visit(argument);
  }

  const Types& types_;
  DeclarationId first_;
  std::unordered_set<DeclarationId> started_, finished_;
};

void check_stated_variances(const Declaration& declaration, const syntax::TypeDeclaration& source) {
  for (std::size_t i = 0; i < source.parameters.size(); ++i)
    if (!allows(stated_variance(source.parameters[i]), declaration.variances[i]))
      throw CompileError(source.parameters[i].name.location,
                         "the definition does not use this parameter with the variance that it states");
}

}  // namespace

void check_repetition(const Scope& scope, DeclarationId id, Location location) {
  Types& types = scope.types();
  const Declaration& declaration = types[id];
  if (!declaration.definition || declaration.kind == Declaration::Kind::Abstract) return;
  const Type& original = scope.solver().head(declaration.definition);
  const auto resolve = [&](TypeId type) { return types.resolve(type); };
  std::string difference = "the original must be a declared type with the same parameters";
  if (original.declaration && std::ranges::equal(original.arguments, declaration.parameters, {}, resolve)) {
    link_inline_records(types, id, original.declaration);
    difference = representation_difference(scope, original.declaration, id);
  }
  if (!difference.empty())
    throw CompileError(location, "this definition does not match the type that it repeats: " + difference);
}

TypeVariables name_parameters(const std::vector<syntax::TypeParameter>& names,
                              const std::vector<TypeId>& parameters) {
  TypeVariables variables{generic_level, true};
  for (std::size_t i = 0; i < names.size(); ++i)
    variables.named.emplace_back(names[i].name.name, parameters[i]);
  return variables;
}

DeclarationId inline_record(const Types& types, std::span<const TypeId> arguments) {
  const DeclarationId id = arguments.size() == 1 ? types.resolved(arguments[0]).declaration : DeclarationId();
  return id && types[id].is_inline_record ? id : DeclarationId();
}

Entries entries_for(const Scope& scope, Name name, DeclarationId id) {
  const Declaration& declaration = scope.types()[id];
  const bool is_hidden = declaration.visibility == Declaration::Visibility::Library;
  Entries entries{scope.new_entry({name, declaration.location, TypeName{id}})};
  for (std::uint32_t i = 0; i < declaration.constructors.size(); ++i)
    entries.push_back(scope.new_entry(
        {declaration.constructors[i].name, declaration.location, ConstructorName{id, i}, is_hidden}));
  for (std::uint32_t i = 0; i < declaration.fields.size(); ++i)
    entries.push_back(
        scope.new_entry({declaration.fields[i].name, declaration.location, FieldName{id, i}, is_hidden}));
  return entries;
}

Entries define_types(const Scope& scope, const syntax::TypeDefinition& definition) {
  const std::vector<syntax::TypeDeclaration>& sources = definition.declarations;
  require_distinct(sources, "type");
  Scope inner = scope;
  std::vector<DeclarationId> group;
  for (const auto& source : sources) {
    group.push_back(declare_header(scope, source));
    if (definition.is_recursive)
      inner.add(scope.new_entry({source.name.name, source.name.location, TypeName{group.back()}}));
  }
  for (std::size_t i = 0; i < sources.size(); ++i) translate_body(inner, sources[i], group[i], group);

  CycleCheck cycles(scope.types(), group.front());
  for (DeclarationId id : group) cycles.visit(id);
  infer_variances(scope.types(), group);
  Entries entries;
  // Where two types of a group share a constructor or a field, OCaml prefers the first.
  for (std::size_t i = sources.size(); i-- > 0;) {
    check_stated_variances(scope.types()[group[i]], sources[i]);
    for (Entry* entry : entries_for(scope, sources[i].name.name, group[i])) {
      entry->is_internal |= scope.is_library && find_attribute(sources[i].attributes, "internal");
      entries.push_back(entry);
    }
  }
  for (std::size_t i = 0; i < sources.size(); ++i)
    check_repetition(scope, group[i], sources[i].name.location);
  return entries;
}

Entry* define_exception(const Scope& scope, const syntax::ExceptionDefinition& definition) {
  const syntax::Identifier& name = definition.constructor.name;
  if (definition.same_as) {
    const auto& original = lookup(scope, Space::Constructor, *definition.same_as).as<ConstructorName>();
    if (!original.exception)
      throw CompileError(definition.same_as->location,
                         path_text(*definition.same_as) + " is not an exception");
    return scope.new_entry({name.name, name.location, original});
  }
  Scope inner = scope;
  TypeVariables variables = name_parameters({}, {});
  inner.type_variables = &variables;
  const ExceptionId id = scope.program().exceptions.add(
      {scope.exception_path.string() + name.name.string(),
       translate_constructor(inner, definition.constructor, {}).arguments, scope.is_local});
  if (scope.is_local) scope.steps->push_back(DeclareException{id});
  const std::span<const TypeId> arguments = scope.program().exceptions[id].arguments;
  return scope.new_entry({name.name, name.location, ConstructorName{predefined::exn, 0, id, arguments}});
}

Entry* declare_value(const Scope& scope, const syntax::ValueDeclaration& declaration) {
  Value value{translate_scheme(scope, declaration.type)};
  if (declaration.primitive) {
    value.external.name = Name(*declaration.primitive);
    for (syntax::TypeId type = declaration.type;
         const auto* arrow = boost::get<syntax::ArrowType>(&scope[type].node);) {
      ++value.external.arity;
      type = arrow->result;
    }
    if (value.external.arity == 0 || declaration.primitive->empty())
      throw CompileError(declaration.name.location,
                         "an external must be a function, and must name a primitive");
  }
  return scope.new_entry({declaration.name.name, declaration.name.location, value});
}

}  // namespace mincc::typing
