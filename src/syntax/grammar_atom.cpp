// The grammar of simple expressions, those that can be an argument without parentheses: `x`, `[1; 2]`,
// `!r`, `a.(i).field`.
#include "syntax/desugar.hpp"
#include "syntax/grammar.hpp"

namespace mincc::syntax::grammar {
namespace {

using Expressions = std::vector<ExprId>;
using Fields = std::vector<Record::Field>;

ExprId constant(Builder& builder, Location location, const Token* token) {
  return builder.add(Expr{builder.constant(*token), location});
}

ExprId unit(Builder& builder, Location location) {
  return builder.add(Expr{Construct{{{}, Name("()"), location}}, location});
}

ExprId parenthesised(Builder& builder, Location location, ExprId inner, TypeId type, TypeId coerced_to) {
  const ExprId whole = annotated(builder, location, inner, type, coerced_to);
  Expr& expression = builder.tree.expressions[whole];
  // Assert_failure reports where the keyword is.
  if (!boost::get<Assert>(&expression.node)) expression.location = location;
  return whole;
}

ExprId grouped(Builder& builder, Location location, ExprId inner) {
  return inner ? parenthesised(builder, location, inner, {}, {}) : unit(builder, location);
}

Record::Field field(Builder& builder, Location location, Path name, TypeId type, ExprId value) {
  if (!value) value = variable(builder, {name.name, name.location});
  return {std::move(name), annotated(builder, location, value, type, {})};
}

ExprId record_of(Builder& builder, Location location, Fields fields) {
  return builder.add(Expr{Record{{}, std::move(fields)}, location});
}

ExprId local_open(Builder& builder, Location location, Path module, ExprId inner) {
  const Location name = module.location;
  const ItemId open = builder.add(Item{Open{builder.add(Module{ModulePath{std::move(module)}, name})}, name});
  return builder.add(Expr{Block{{open}, inner}, location});
}

Suffix field_suffix(Builder&, Location location, Path name) {
  return {.field = std::move(name), .location = location};
}

Suffix index_suffix(Builder&, Location location, const Token* dot, ExprId index) {
  return {.dot = dot, .index = index, .location = location};
}

constexpr auto elements = -(expression % ";"_t >> -";"_t);

constexpr auto record_fields =
    build(lower_path >> -(":"_t > type) >> -("="_t > expression), field) % ";"_t >> -";"_t;
constexpr auto starts_with_field =
    &(*("<Upper>"_t >> "."_t) >> "<lower>"_t >> ("="_t | ";"_t | ":"_t | "}"_t));

constexpr auto index = ("("_t > sequence > ")"_t) | ("["_t > sequence > "]"_t) | ("{"_t > sequence > "}"_t);

constexpr auto suffix =
    build(keep("."_t | "<dot op>"_t) >> index, index_suffix) | build("."_t > lower_path, field_suffix);

}  // namespace

constexpr x3::rule<struct enclosed_tag, ExprId> enclosed{"a name"};
constexpr auto enclosed_def =
    refuse("("_t >> "module"_t, "first-class modules") >>
    (build("("_t > sequence > -(":"_t > type) > -(":>"_t > type) > ")"_t, parenthesised)                 //
     | node<Expr, List, Expressions>("["_t > elements > "]"_t)                                           //
     | node<Expr, Array, Expressions>("[|"_t > elements > "|]"_t)                                        //
     | build("{"_t >> starts_with_field > record_fields > "}"_t, record_of)                              //
     | node<Expr, Record, ExprId, Fields>("{"_t > simple_expression > "with"_t > record_fields > "}"_t)  //
     | build("begin"_t > -sequence > "end"_t, grouped));

constexpr x3::rule<struct atom_tag, ExprId> atom{"an expression"};
constexpr auto atom_def = node<Expr, Variable, Path>(value_path)                                     //
                          | build(keep("<constant>"_t), constant)                                    //
                          | node<Expr, Construct, Path>(constructor_path)                            //
                          | nested<ExprId>(enclosed                                                  //
                                           | build(keep("!"_t | "<prefix>"_t) > atom, apply_prefix)  //
                                           | build(upper_path >> "."_t > enclosed, local_open));

BOOST_SPIRIT_DEFINE(enclosed, atom)

// Most tries are at an operator or a closing bracket, after the last argument. One look settles those.
constexpr auto starts_atom = &("<lower>"_t | "<constant>"_t | "("_t | "<Upper>"_t | "["_t | "!"_t | "true"_t |
                               "false"_t | "{"_t | "[|"_t | "begin"_t | "<prefix>"_t);

constexpr auto simple_expression_def = starts_atom >> build(atom >> *suffix, apply_suffixes);
MINCC_DEFINE_SHARED_RULE(simple_expression)

}  // namespace mincc::syntax::grammar
