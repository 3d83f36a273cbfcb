// The grammar of types. From loosest to tightest: `as`, `->`, `*`, application.
#include <boost/range/adaptor/reversed.hpp>

#include "syntax/grammar.hpp"

namespace mincc::syntax::grammar {
namespace {

/// A type constructor that waits for its arguments: the `list` of `int list`.
struct TypeName {
  Path path;
  ModuleId inside;
};

struct ArrowPart {
  Label label;
  TypeId type;
};

Identifier variable_name(Builder&, Location location, const Token* token) { return {token->name, location}; }

TypeId variable(Builder& builder, Location location, Identifier name) {
  return builder.add(Type{TypeVariable{name.name}, location});
}

TypeName inside_application(Builder&, Location, ModuleId application, Path path) {
  return {std::move(path), application};
}

TypeId applied(Builder& builder, Location location, std::vector<TypeId> arguments,
               std::vector<TypeName> names) {
  if (arguments.size() > 1 && names.empty())
    throw CompileError({location,
                        "the name of a type must follow these type arguments",
                        {},
                        {"the type of a pair is written `a * b`"}});
  builder.deepen(names.size(), location);
  for (auto& [path, inside] : names) {
    const Location so_far = join(location, path.location);
    arguments = {builder.add(Type{NamedType{std::move(path), std::move(arguments), inside}, so_far})};
  }
  return arguments.front();
}

TypeId applied_to_one(Builder& builder, Location location, TypeId argument, std::vector<TypeName> names) {
  return applied(builder, location, {argument}, std::move(names));
}

TypeId applied_to_none(Builder& builder, Location location, std::vector<TypeName> names) {
  return applied(builder, location, {}, std::move(names));
}

TypeId tuple(Builder& builder, Location location, std::vector<TypeId> elements) {
  return elements.size() == 1 ? elements.front()
                              : builder.add(Type{TupleType{std::move(elements)}, location});
}

Label required(Builder&, Location, const Token* name) { return {Label::Kind::Labelled, name->name}; }
Label optional(Builder&, Location, const Token* name) { return {Label::Kind::Optional, name->name}; }

TypeId arrows(Builder& builder, Location location, std::vector<ArrowPart> parts,
              std::vector<Identifier> aliases) {
  TypeId result = parts.back().type;
  if (parts.back().label.kind != Label::Kind::Positional)
    throw CompileError(builder.location(result),
                       "only a parameter can have a label, so `->` must follow this");
  parts.pop_back();
  builder.deepen(parts.size() + aliases.size(), location);
  for (const auto& [label, parameter] : boost::adaptors::reverse(parts)) {
    const Location whole = join(builder.location(parameter), builder.location(result));
    result = builder.add(Type{ArrowType{label, parameter, result}, whole});
  }
  for (const Identifier& alias : aliases)
    result = builder.add(Type{AliasType{result, alias.name}, join(location, alias.location)});
  return result;
}

constexpr auto type_variable = build(keep("<'a>"_t), variable_name);

constexpr auto type_name =
    record<TypeName, Path>(lower_path) |
    build(&(+("<Upper>"_t >> -"."_t) >> "("_t) >> applied_module_path > "."_t > lower_path,
          inside_application);

constexpr auto label = build(keep("<lower>"_t) >> ":"_t, required)  //
                       | build(keep("<?label:>"_t), optional)       //
                       | build("?"_t >> keep("<lower>"_t) >> ":"_t, optional);

}  // namespace

constexpr x3::rule<struct arrow_part_tag, ArrowPart> arrow_part{"a type"};
constexpr auto arrow_part_def =
    record<ArrowPart, Label, TypeId>(-label >> build(separated(applied_type, "*"_t), tuple));
BOOST_SPIRIT_DEFINE(arrow_part)

constexpr auto applied_type_def =
    refuse("<"_t, "objects") >> refuse("["_t, "polymorphic variants") >>
    refuse("("_t >> "module"_t, "first-class modules") >>
    (build(+type_name, applied_to_none)                                                                    //
     | build((build(type_variable, variable) | node<Type, AnyType>("_"_t)) >> *type_name, applied_to_one)  //
     | build("("_t > separated(type, ","_t) > ")"_t > *type_name, applied));

constexpr auto type_def =
    nested<TypeId>(build(separated(arrow_part, "->"_t) >> *("as"_t > type_variable), arrows));

constexpr auto polymorphic_type_def =
    node<Type, PolymorphicType, std::vector<Identifier>, TypeId>(+type_variable >> "."_t > type) | type;

MINCC_DEFINE_SHARED_RULE(applied_type)
MINCC_DEFINE_SHARED_RULE(type)
MINCC_DEFINE_SHARED_RULE(polymorphic_type)

}  // namespace mincc::syntax::grammar
