// The grammar of what binds names in an expression: `let`, `let*`, `fun` and their parameters.
#include "syntax/desugar.hpp"
#include "syntax/grammar.hpp"

namespace mincc::syntax::grammar {
namespace {

using Parameters = std::vector<Parameter>;

Parameter positional_parameter(Builder&, Location, PatternId pattern) { return {{}, pattern}; }

/// `~label:pattern` or `?label:(pattern : type = default)`.
Parameter labelled_parameter(Builder& builder, Location location, const Token* label, PatternId pattern,
                             TypeId type, ExprId default_value) {
  return {label_of(*label, label->name), annotated_pattern(builder, location, pattern, type), default_value};
}

Parameter labelled_simply(Builder& builder, Location location, const Token* label, PatternId pattern) {
  return labelled_parameter(builder, location, label, pattern, {}, {});
}

/// `~(name : type)` or `?(name : type = default)`.
Parameter punned_parameter(Builder& builder, Location location, const Token* mark, Identifier name,
                           TypeId type, ExprId default_value) {
  if (default_value && mark->is("~"_kind))
    throw CompileError(
        {location, "only an optional parameter has a default", {}, {"write `?` in place of `~`"}});
  const PatternId variable = variable_pattern(builder, name.location, name);
  return {label_of(*mark, name.name), annotated_pattern(builder, location, variable, type), default_value};
}

Parameter simply_punned_parameter(Builder& builder, Location location, const Token* mark, Identifier name) {
  return punned_parameter(builder, location, mark, name, {}, {});
}

Parameter new_type(Builder&, Location, Identifier name) { return {.new_type = name}; }

ExprId function(Builder& builder, Location location, Parameters parameters, TypeId result, TypeId coerced_to,
                ExprId body) {
  const ExprId annotated_body = annotated(builder, builder.location(body), body, result, coerced_to);
  return builder.add(Expr{Function{std::move(parameters), annotated_body}, location});
}

ExprId lambda(Builder& builder, Location location, const Token* keyword, Parameters parameters, TypeId result,
              ExprId body) {
  const ExprId whole = function(builder, location, std::move(parameters), result, {}, body);
  builder.claim_attributes_after(keyword->location.end, 1, builder.tree.expressions[whole].attributes);
  return whole;
}

Binding function_binding(Builder& builder, Location location, Identifier name, ExprId value) {
  return {variable_pattern(builder, name.location, name), value, {}, location};
}

Binding value_binding(Builder& builder, Location location, PatternId pattern, TypeId type, TypeId coerced_to,
                      ExprId value) {
  if (coerced_to)
    return {pattern, annotated(builder, builder.location(value), value, type, coerced_to), {}, location};
  if (!type) return {pattern, value, {}, location};
  if (boost::get<PolymorphicType>(&builder.tree[type].node) &&
      !boost::get<VariablePattern>(&builder.tree[pattern].node))
    throw CompileError(builder.location(type), "only a single name can be given a polymorphic annotation");
  const Location annotation = join(location, builder.location(type));
  return {annotated_pattern(builder, annotation, pattern, type), value, {}, location};
}

/// `let* x in` is `let* x = x in`.
Binding punned_binding(Builder& builder, Location location, Identifier name) {
  return function_binding(builder, location, name, variable(builder, name));
}

ItemId let(Builder& builder, Location location, const Token* keyword, bool is_recursive,
           std::vector<Binding> bindings) {
  builder.claim_attributes_after(keyword->location.end, 1, bindings.front().attributes);
  for (Binding& each : bindings) {
    builder.claim_attributes_before(each.location.begin, each.attributes);
    builder.claim_attributes_after(each.location.end, 2, each.attributes);
  }
  return builder.add(Item{Let{is_recursive, std::move(bindings)}, location});
}

constexpr auto annotation = -(":"_t > type);
constexpr auto coercion = -(":>"_t > type);
constexpr auto default_value = -("="_t > sequence);
constexpr auto pun_mark = keep("~"_t | "?"_t);

}  // namespace

constexpr x3::rule<struct parameter_tag, Parameter> parameter{"a parameter"};
constexpr auto parameter_def =
    build(simple_pattern, positional_parameter)  //
    | build(keep("<?label:>"_t) >> !("("_t >> ")"_t) >> "("_t > pattern > annotation > default_value > ")"_t,
            labelled_parameter)                                                                     //
    | build(keep("<~label:>"_t | "<?label:>"_t) > simple_pattern, labelled_simply)                  //
    | build(pun_mark >> "("_t > lower_name > annotation > default_value > ")"_t, punned_parameter)  //
    | build(pun_mark > lower_name, simply_punned_parameter);

constexpr x3::rule<struct parameters_tag, Parameters> parameters{"a parameter"};
constexpr auto parameters_def = +(("("_t >> "type"_t > +build(lower_name, new_type) > ")"_t) | parameter);

constexpr x3::rule<struct binding_tag, Binding> binding{"a name or a pattern"};
constexpr auto binding_def =
    build(value_name >> build(parameters > annotation > coercion > "="_t > sequence, function),
          function_binding)  //
    | build(value_name >> ":"_t >> "type"_t > +lower_name > "."_t > type > "="_t > sequence,
            locally_abstract_binding)  //
    | build(pattern > -(":"_t > polymorphic_type) > coercion > "="_t > sequence, value_binding);

constexpr x3::rule<struct operator_binding_tag, OperatorBinding> operator_binding{"a name or a pattern"};
constexpr auto operator_binding_def = record<OperatorBinding, const Token*, Binding>(
    keep("<let op>"_t | "<and op>"_t) >>
    (build(value_name >> &("in"_t | "<and op>"_t), punned_binding) | x3::expect[binding]));

BOOST_SPIRIT_DEFINE(parameter, parameters, binding, operator_binding)

constexpr auto let_definition_def = build(keep("let"_t) > flag("rec"_t) > separated(binding, "and"_t), let);

constexpr auto anonymous_function_def =
    build(keep("fun"_t) > parameters > -(":"_t > applied_type) > "->"_t > sequence, lambda);

constexpr auto binding_operators_def =
    build(&"<let op>"_t >> operator_binding >> *(&"<and op>"_t >> operator_binding) > "in"_t > sequence,
          bind_with_operators);

MINCC_DEFINE_SHARED_RULE(let_definition)
MINCC_DEFINE_SHARED_RULE(anonymous_function)
MINCC_DEFINE_SHARED_RULE(binding_operators)

}  // namespace mincc::syntax::grammar
