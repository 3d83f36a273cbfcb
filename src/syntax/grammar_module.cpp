// The grammar of modules and module types.
#include <boost/range/adaptor/reversed.hpp>

#include "syntax/grammar.hpp"

namespace mincc::syntax::grammar {
namespace {

using Items = std::vector<ItemId>;
using FunctorParameters = std::vector<FunctorParameter>;
using Constraints = std::vector<WithConstraint>;

struct ModuleArgument {
  ModuleId module;  ///< none for `()`
  Location location;
};

ModuleArgument module_argument(Builder&, Location location, ModuleId module) { return {module, location}; }
ModuleArgument no_argument(Builder&, Location location) { return {{}, location}; }

ModuleId applications(Builder& builder, Location location, ModuleId module,
                      std::vector<ModuleArgument> arguments) {
  builder.deepen(arguments.size(), location);
  for (const ModuleArgument& each : arguments)
    module = builder.add(Module{FunctorApplication{module, each.module}, join(location, each.location)});
  return module;
}

ModuleId constrained(Builder& builder, Location location, ModuleId module, ModuleTypeId type) {
  return type ? builder.add(Module{ConstrainedModule{module, type}, location}) : module;
}

ModuleId functors(Builder& builder, Location location, FunctorParameters parameters, ModuleId body) {
  builder.deepen(parameters.size(), location);
  for (const FunctorParameter& parameter : boost::adaptors::reverse(parameters))
    body = builder.add(Module{Functor{parameter, body}, location});
  return body;
}

ModuleTypeId functor_types(Builder& builder, Location location, FunctorParameters parameters,
                           ModuleTypeId result) {
  builder.deepen(parameters.size(), location);
  for (const FunctorParameter& parameter : boost::adaptors::reverse(parameters))
    result = builder.add(ModuleType{FunctorType{parameter, result}, location});
  return result;
}

ItemId module_definition(Builder& builder, Location location, Identifier name, FunctorParameters parameters,
                         ModuleTypeId type, ModuleId body) {
  const ModuleId sealed = constrained(builder, location, body, type);
  return builder.add(
      Item{ModuleDefinition{name, functors(builder, location, std::move(parameters), sealed)}, location});
}

WithConstraint type_constraint(Builder&, Location, std::vector<TypeParameter> parameters, Path path,
                               const Token* sign, TypeId type) {
  return {std::move(path), std::move(parameters), type, {}, sign->is(":="_kind)};
}

WithConstraint module_constraint(Builder&, Location, Path path, const Token* sign, ModuleId module) {
  return {std::move(path), {}, {}, module, sign->is(":="_kind)};
}

/// The constraints of one `with`.
struct WithClause {
  Constraints constraints;
};

/// `S with ... with ... -> result`.
ModuleTypeId refined(Builder& builder, Location location, ModuleTypeId type, std::vector<WithClause> clauses,
                     ModuleTypeId result) {
  builder.deepen(clauses.size(), location);
  for (WithClause& clause : clauses)
    type = builder.add(ModuleType{ConstrainedModuleType{type, std::move(clause.constraints)}, location});
  if (!result) return type;
  return builder.add(ModuleType{FunctorType{{{Name("_"), builder.location(type)}, type}, result}, location});
}

constexpr auto module_path = node<Module, ModulePath, Path>(upper_path);
constexpr auto sign = keep("="_t | ":="_t);

}  // namespace

constexpr x3::rule<struct functor_parameter_tag, FunctorParameter> functor_parameter{
    "a parameter such as `(X : S)`"};
constexpr auto functor_parameter_def =
    record<FunctorParameter>("("_t >> ")"_t) |
    record<FunctorParameter, Identifier, ModuleTypeId>("("_t > module_name > ":"_t > module_type > ")"_t);

constexpr x3::rule<struct module_in_parentheses_tag, ModuleId> module_in_parentheses{"`(`"};
constexpr auto module_in_parentheses_def = refuse("("_t >> "val"_t, "first-class modules") >>
                                           build("("_t > module_expression > -(":"_t > module_type) > ")"_t,
                                                 constrained);

constexpr x3::rule<struct with_constraint_tag, WithConstraint> with_constraint{"`type` or `module`"};
constexpr auto with_constraint_def = refuse("module"_t >> "type"_t, "`with module type`") >>
                                     (build("type"_t > type_parameters > lower_path > sign >
                                                refuse("private"_t, "`private` in a constraint") > type,
                                            type_constraint) |
                                      build("module"_t > upper_path > sign > applied_module_path,
                                            module_constraint));

constexpr x3::rule<struct simple_module_type_tag, ModuleTypeId> simple_module_type{"a module type"};
constexpr auto simple_module_type_def =
    node<ModuleType, ModuleTypePath, Path>(
        (lower_path | upper_path) >> refuse("("_t, "a functor application in the name of a module type"))  //
    | node<ModuleType, Signature, Items>("sig"_t > signature > "end"_t)                                    //
    | node<ModuleType, TypeOfModule, ModuleId>("module"_t > "type"_t > "of"_t > module_expression)         //
    | ("("_t > module_type > ")"_t);

BOOST_SPIRIT_DEFINE(functor_parameter, module_in_parentheses, with_constraint, simple_module_type)

constexpr auto applied_module_path_def = nested<ModuleId>(
    build(module_path >> *build("("_t > applied_module_path > ")"_t, module_argument), applications));

constexpr auto module_expression_def = nested<ModuleId>(
    build("functor"_t > +functor_parameter > "->"_t > module_expression, functors) |
    build((module_path | node<Module, Structure, Items>("struct"_t > structure > "end"_t) |
           module_in_parentheses) >>
              *(build("("_t >> ")"_t, no_argument) | build(module_in_parentheses, module_argument)),
          applications));

constexpr auto module_type_def = nested<ModuleTypeId>(
    build(("functor"_t | &("("_t >> (")"_t | ("<Upper>"_t | "_"_t) >> ":"_t))) > +functor_parameter > "->"_t >
              module_type,
          functor_types) |
    build(simple_module_type >>
              *record<WithClause, Constraints>("with"_t > separated(with_constraint, "and"_t)) >>
              -("->"_t > module_type),
          refined));

constexpr auto module_binding_def = refuse("rec"_t, "recursive modules") >>
                                    nested<ItemId>(build(module_name > *functor_parameter >
                                                             -(":"_t > module_type) > "="_t >
                                                             module_expression,
                                                         module_definition));

constexpr auto module_declaration_def =
    refuse("rec"_t, "recursive modules") >>
    (node<Item, ModuleDefinition, Identifier, ModuleId>(module_name >> "="_t > module_path) |
     node<Item, ModuleDeclaration, Identifier, ModuleTypeId>(
         module_name > nested<ModuleTypeId>(build(*functor_parameter > ":"_t > module_type, functor_types))));

MINCC_DEFINE_SHARED_RULE(applied_module_path)
MINCC_DEFINE_SHARED_RULE(module_expression)
MINCC_DEFINE_SHARED_RULE(module_type)
MINCC_DEFINE_SHARED_RULE(module_binding)
MINCC_DEFINE_SHARED_RULE(module_declaration)

}  // namespace mincc::syntax::grammar
