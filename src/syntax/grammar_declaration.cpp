// The grammar of `type`, `exception` and `external`, which structures and signatures share.
#include "syntax/grammar.hpp"

namespace mincc::syntax::grammar {
namespace {

using FieldDeclarations = std::vector<FieldDeclaration>;
using Constructors = std::vector<ConstructorDeclaration>;

TypeParameter declared_parameter(Builder&, Location, const Token* sign, const Token* name) {
  using enum TypeParameter::Variance;
  return {{name->name, name->location}, !sign ? Unstated : sign->is("+"_kind) ? Covariant : Contravariant};
}

std::vector<TypeParameter> alone(Builder&, Location, TypeParameter only) { return {only}; }

FieldDeclaration declared_field(Builder&, Location, bool is_mutable, Identifier name, TypeId type) {
  return {name, is_mutable, type};
}

Identifier empty_list_name(Builder&, Location location) { return {Name("[]"), location}; }

ConstructorDeclaration constructor(Builder&, Location, Identifier name, FieldDeclarations fields,
                                   std::vector<TypeId> types) {
  return {name, std::move(types), std::move(fields)};
}

TypeDeclaration variant(Builder&, Location, Constructors constructors) {
  return {.kind = TypeDeclaration::Kind::Variant, .constructors = std::move(constructors)};
}

TypeDeclaration empty_variant(Builder&, Location) { return {.kind = TypeDeclaration::Kind::Variant}; }

TypeDeclaration record_type(Builder&, Location, FieldDeclarations fields) {
  return {.kind = TypeDeclaration::Kind::Record, .fields = std::move(fields)};
}

TypeDeclaration abbreviation(Builder&, Location, TypeId manifest, TypeDeclaration representation) {
  representation.manifest = manifest;
  return representation;
}

TypeDeclaration with_privacy(Builder&, Location, bool is_private, TypeDeclaration declaration) {
  declaration.is_private |= is_private;
  return declaration;
}

/// `[]` and `::` always mean the list's. `type 'a t = 'a list = [] | (::) of ...` only says so again.
void drop_list_constructors(TypeDeclaration& declaration) {
  for (const ConstructorDeclaration& each : declaration.constructors) {
    if (each.name.name != "[]" && each.name.name != "::") continue;
    if (!declaration.manifest)
      throw CompileError(unsupported(each.name.location, "redefining `[]` and `::`"));
    declaration.kind = TypeDeclaration::Kind::Abstract;
    return declaration.constructors.clear();
  }
}

TypeDeclaration named(Builder& builder, Location location, std::vector<TypeParameter> parameters,
                      Identifier name, TypeDeclaration declaration) {
  declaration.name = name;
  declaration.parameters = std::move(parameters);
  declaration.location = location;
  builder.claim_attributes_after(location.end, 2, declaration.attributes);
  drop_list_constructors(declaration);
  return declaration;
}

ItemId types(Builder& builder, Location location, bool is_nonrec, std::vector<TypeDeclaration> declarations) {
  return builder.add(Item{TypeDefinition{!is_nonrec, std::move(declarations)}, location});
}

ItemId exception(Builder& builder, Location location, ConstructorDeclaration declared, Path same_as) {
  const bool is_new = same_as.name.empty();
  if (!is_new && !(declared.arguments.empty() && declared.fields.empty()))
    throw CompileError(location, "another name for an exception cannot state its arguments");
  return builder.add(Item{
      ExceptionDefinition{std::move(declared), is_new ? std::nullopt : std::optional(same_as)}, location});
}

ItemId external(Builder& builder, Location location, Identifier name, TypeId type,
                std::vector<const Token*> symbols) {
  std::optional<std::string> primitive;
  for (const Token* symbol : symbols) {
    const Constant& constant = builder.constant(*symbol);
    if (constant.kind != Constant::Kind::String)
      throw CompileError(symbol->location, "the name of an external function is a string");
    if (!primitive || (constant.text != "noalloc" && constant.text != "float")) primitive = constant.text;
  }
  return builder.add(Item{ValueDeclaration{name, type, std::move(primitive)}, location});
}

constexpr auto type_parameter =
    build(-keep("+"_t | "-"_t) >> -"!"_t >> keep("<'a>"_t | "_"_t), declared_parameter);

constexpr auto field_declaration =
    build(flag("mutable"_t) >> lower_name > ":"_t > refuse(+"<'a>"_t >> "."_t, "polymorphic fields") > type,
          declared_field);

}  // namespace

constexpr x3::rule<struct fields_tag, FieldDeclarations> fields{"`{`"};
constexpr auto fields_def = "{"_t > field_declaration % ";"_t > -";"_t > "}"_t;

constexpr x3::rule<struct constructor_declaration_tag, ConstructorDeclaration> constructor_declaration{
    "a constructor, which starts with a capital letter"};
constexpr auto constructor_declaration_def =
    build((constructor_name | build("["_t >> "]"_t, empty_list_name)) >> refuse(":"_t, "GADTs") >>
              -("of"_t >> fields) >> -("of"_t > separated(applied_type, "*"_t)),
          constructor);

/// What makes a type new: its fields or its constructors. `M.t` is not a constructor.
constexpr x3::rule<struct representation_tag, TypeDeclaration> representation{"constructors or fields"};
constexpr auto representation_def = refuse(".."_t, "extensible variant types") >>
                                    (build(fields, record_type)  //
                                     | build(!("<Upper>"_t >> ("."_t | "("_t)) >> -"|"_t >>
                                                 separated(constructor_declaration, "|"_t),
                                             variant)  //
                                     | build("|"_t, empty_variant));

constexpr x3::rule<struct type_body_tag, TypeDeclaration> type_body{"a type, constructors or fields"};
constexpr auto type_body_def = build(
    flag("private"_t) >>
        (representation |
         build(type >> -("="_t > build(flag("private"_t) >> representation, with_privacy)), abbreviation)),
    with_privacy);

constexpr x3::rule<struct type_declaration_tag, TypeDeclaration> type_declaration{
    "the name of a type, which starts with a lowercase letter"};
constexpr auto type_declaration_def = build(
    type_parameters >> refuse(*("<Upper>"_t >> "."_t) >> "<lower>"_t >> "+="_t, "extensible variant types") >>
        lower_name >> refuse(":="_t, "local type substitutions") >> -("="_t > type_body) >>
        refuse("constraint"_t, "type constraints"),
    named);

BOOST_SPIRIT_DEFINE(fields, constructor_declaration, representation, type_body, type_declaration)

constexpr auto type_parameters_def =
    -(build(type_parameter, alone) | ("("_t > separated(type_parameter, ","_t) > ")"_t));

constexpr auto type_definition_def =
    build("type"_t > flag("nonrec"_t) > separated(type_declaration, "and"_t), types);

constexpr auto exception_definition_def =
    build("exception"_t > constructor_declaration > -("="_t > constructor_path), exception);

constexpr auto external_declaration_def =
    build("external"_t > value_name > ":"_t > type > "="_t > +keep("<constant>"_t), external);

MINCC_DEFINE_SHARED_RULE(type_parameters)
MINCC_DEFINE_SHARED_RULE(type_definition)
MINCC_DEFINE_SHARED_RULE(exception_definition)
MINCC_DEFINE_SHARED_RULE(external_declaration)

}  // namespace mincc::syntax::grammar
