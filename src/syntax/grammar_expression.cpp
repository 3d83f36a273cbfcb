// The grammar of expressions, from `;` down to application.
//
// `let`, `match`, `fun`, `try` and `if` are operands like any other. Each ends in a sequence or an
// expression, which takes every operator that follows: that is what makes them reach as far right as they
// can.
#include "syntax/desugar.hpp"
#include "syntax/grammar.hpp"
#include "syntax/operators.hpp"

namespace mincc::syntax::grammar {
namespace {

using Items = std::vector<ItemId>;

/// What stands between two semicolons: `let ... in let ... in value`.
struct Statement {
  Items definitions;
  ExprId value;
};

ExprId block(Builder& builder, Location location, std::vector<Statement> statements) {
  Items steps;
  for (const auto& [definitions, value] : statements) {
    steps.insert(steps.end(), definitions.begin(), definitions.end());
    if (value != statements.back().value)
      steps.push_back(builder.add(Item{Evaluate{value}, builder.location(value)}));
  }
  const ExprId result = statements.back().value;
  return steps.empty() ? result : builder.add(Expr{Block{std::move(steps), result}, location});
}

/// A local definition starts at its `let`.
ItemId local(Builder& builder, Location location, ItemId item) {
  builder.tree.items[item].location = location;
  return item;
}

ExprId matching(Builder& builder, Location location, const Token* keyword, ExprId subject,
                std::vector<Case> cases) {
  using enum Match::Kind;
  const auto kind = keyword->is("function"_kind) ? Function : keyword->is("try"_kind) ? Try : Match;
  Expr whole{syntax::Match{kind, subject, std::move(cases)}, location};
  builder.claim_attributes_after(keyword->location.end, 1, whole.attributes);
  return builder.add(std::move(whole));
}

ExprId function_by_cases(Builder& builder, Location location, const Token* keyword, std::vector<Case> cases) {
  return matching(builder, location, keyword, {}, std::move(cases));
}

ExprId for_loop(Builder& builder, Location location, const Token* index, ExprId first, const Token* direction,
                ExprId last, ExprId body) {
  return builder.add(
      Expr{For{{index->name, index->location}, first, last, direction->is("downto"_kind), body}, location});
}

Argument positional(Builder&, Location, ExprId value) { return {{}, value}; }

Argument labelled(Builder&, Location, const Token* label, ExprId value) {
  return {label_of(*label, label->name), value};
}

Argument punned(Builder& builder, Location location, const Token* mark, Identifier name, TypeId type) {
  return {label_of(*mark, name.name), annotated(builder, location, variable(builder, name), type, {})};
}

Argument punned_simply(Builder& builder, Location location, const Token* mark, Identifier name) {
  return punned(builder, location, mark, name, {});
}

constexpr auto argument = build(simple_expression, positional)                                        //
                          | build(keep("<~label:>"_t | "<?label:>"_t) > simple_expression, labelled)  //
                          |
                          build(keep("~"_t | "?"_t) >> "("_t > lower_name > ":"_t > type > ")"_t, punned)  //
                          | build(keep("~"_t | "?"_t) > lower_name, punned_simply);

constexpr auto match_case = record<Case, PatternId, ExprId, ExprId>(
    pattern > -("when"_t > sequence) > "->"_t > refuse("."_t, "refutation cases") > sequence);

constexpr auto cases = -"|"_t >> x3::expect[separated(match_case, "|"_t)];

constexpr auto local_definition =
    build("let"_t >> (open_item | exception_definition | ("module"_t > module_binding)), local) |
    let_definition;

}  // namespace

constexpr x3::rule<struct compound_tag, ExprId> compound{"an expression"};
constexpr x3::rule<struct operand_tag, ExprId> operand{"an expression"};
constexpr x3::rule<struct statement_tag, Statement> statement{"an expression"};
constexpr x3::rule<struct definition_in_tag, ItemId> definition_in{"`let`"};

constexpr auto compound_def =
    node<Expr, If, ExprId, ExprId, ExprId>("if"_t > sequence > "then"_t > expression >
                                           -("else"_t > expression))                          //
    | build(keep("match"_t | "try"_t) > sequence > "with"_t > cases, matching)                //
    | build(keep("function"_t) > cases, function_by_cases)                                    //
    | (&"let"_t >> sequence)                                                                  //
    | anonymous_function                                                                      //
    | node<Expr, While, ExprId, ExprId>("while"_t > sequence > "do"_t > sequence > "done"_t)  //
    | build("for"_t > keep("<lower>"_t | "_"_t) > "="_t > sequence > keep("to"_t | "downto"_t) > sequence >
                "do"_t > sequence > "done"_t,
            for_loop)                                                                     //
    | node<Expr, Assert, ExprId>("assert"_t > simple_expression)                          //
    | node<Expr, Lazy, ExprId>("lazy"_t > simple_expression)                              //
    | nested<ExprId>(build(keep("-"_t | "-."_t | "+"_t | "+."_t) > operand, apply_sign))  //
    | binding_operators;

constexpr auto operand_def =
    build(simple_expression >> *argument >> -("<-"_t > expression), application) | compound;

constexpr auto expression_def = nested<ExprId>(
    build(operand >> *record<OperatorLink, const Token*, ExprId>(keep(any_infix) > operand), fold_operators));

constexpr auto definition_in_def = &"let"_t >> local_definition > "in"_t;

constexpr auto statement_def = record<Statement, Items, ExprId>(+definition_in > expression) |
                               build(
                                   expression, +[](Builder&, Location, ExprId value) {
                                     return Statement{{}, value};
                                   });

constexpr auto sequence_def = nested<ExprId>(build(statement % ";"_t, block)) >> -";"_t;

BOOST_SPIRIT_DEFINE(compound, operand, statement, definition_in)
MINCC_DEFINE_SHARED_RULE(expression)
MINCC_DEFINE_SHARED_RULE(sequence)

}  // namespace mincc::syntax::grammar
