#include "typing/function.hpp"

#include <algorithm>
#include <boost/range/adaptor/reversed.hpp>

#include "typing/annotation.hpp"
#include "typing/build.hpp"
#include "typing/cases.hpp"
#include "typing/pattern.hpp"
#include "typing/syntax_queries.hpp"

namespace mincc::typing {
namespace {

TypeId new_arrow(const Scope& scope, Label label, TypeId result) {
  TypeId parameter = scope.new_variable();
  if (label.is_optional) parameter = scope.types().applied(predefined::option, parameter);
  return scope.types().arrow(parameter, result, label);
}

/// An arrow with `label`, which has taken on as much of `expected` as fits.
TypeId arrow_for(const Scope& scope, Label label, TypeId expected) {
  const TypeId expanded = scope.solver().expand(expected);
  if (scope.types()[expanded].kind == Type::Kind::Arrow && scope.types()[expanded].label == label)
    return expanded;
  const TypeId arrow = new_arrow(scope, label, scope.new_variable());
  scope.solver().unify(arrow, expected);
  return arrow;
}

/// A part of `expr` that has the type of the whole, and in which type names mean the same; or none.
syntax::ExprId deciding_part(const Scope& scope, syntax::ExprId expr) {
  const auto& node = scope[expr].node;
  if (const auto* branch = boost::get<syntax::If>(&node); branch && branch->else_branch)
    return branch->then_branch;
  if (const auto* choice = boost::get<syntax::Match>(&node);
      choice && choice->kind == syntax::Match::Kind::Match)
    return choice->cases.front().body;
  const auto* block = boost::get<syntax::Block>(&node);
  const auto binds_values_only = [&](syntax::ItemId step) {
    return boost::get<syntax::Let>(&scope[step].node) || boost::get<syntax::Evaluate>(&scope[step].node);
  };
  return block && std::ranges::all_of(block->steps, binds_values_only) ? block->result : syntax::ExprId();
}

class FunctionChecker {
 public:
  FunctionChecker(const Goal& goal, const syntax::Function& source) : goal_(goal), source_(source) {}

  ExprId run() {
    const TypeId type = check_from(0, goal_.scope, goal_.expected.type);
    require(goal_.scope, goal_.id, type, goal_.expected);
    if (function_.parameters.empty()) return function_.body;
    return goal_.finish(std::move(function_), type);
  }

 private:
  /// Checks the parameters from `index` on, and the body. Returns their type, even if it is not `expected`.
  TypeId check_from(std::size_t index, const Scope& scope, TypeId expected) {
    if (index == source_.parameters.size()) return check_body(scope, expected);
    const syntax::Parameter& parameter = source_.parameters[index];
    if (!parameter.pattern) return check_with_local_type(index, scope);

    Types& types = scope.types();
    const Label label = label_of(parameter.label);
    const std::span<const TypeId> sides = types[arrow_for(scope, label, expected)].arguments;
    const TypeId content = parameter.default_value ? scope.solver().head(sides[0]).arguments[0] : sides[0];
    PatternChecker checker(scope, PatternChecker::Place::Case);
    const PatternId pattern = checker.check(parameter.pattern, goal_.expected.part(content));

    const Builder build(scope, scope[parameter.pattern].location);
    const auto* plain = boost::get<BindPattern>(&scope.program().patterns[pattern].node);
    const bool is_plain = plain && !plain->inner && !parameter.default_value;
    const VariableId variable = is_plain ? plain->variable : build.variable(Name("argument"), sides[0]);
    function_.parameters.push_back(variable);
    ExprId argument = is_plain ? ExprId() : build.use(variable);
    if (parameter.default_value) argument = with_default(scope, argument, parameter.default_value, content);

    Scope inner = scope;
    inner.add(checker.bound());
    const TypeId result = check_from(index + 1, inner, sides[1]);
    if (argument) destructure(scope, argument, pattern);
    return types.arrow(sides[0], result, label);
  }

  TypeId check_body(const Scope& scope, TypeId expected) {
    function_.body = check_expression(scope, source_.body, goal_.expected.part(expected));
    // `fun x -> function ...` is one function of two parameters.
    const auto* cases = boost::get<syntax::Match>(&scope[source_.body].node);
    if (cases && cases->kind == syntax::Match::Kind::Function) {
      const auto& last = boost::get<Function>(scope.program().exprs[function_.body].node);
      function_.parameters.push_back(last.parameters[0]);
      function_.body = last.body;
    }
    return expected;
  }

  /// `(type a)` is a rigid variable in what follows, and an ordinary one afterwards.
  TypeId check_with_local_type(std::size_t index, const Scope& scope) {
    const syntax::Identifier& name = source_.parameters[index].new_type;
    Scope inner = scope.deeper();
    Types& types = scope.types();
    const LocalType local{types.variable(inner.level, name.name), scope.local_types};
    types[local.variable].kind = Type::Kind::Rigid;
    inner.local_types = &local;
    const DeclarationId declaration = inner.declare({.name = name.name.string(),
                                                     .location = name.location,
                                                     .definition = local.variable,
                                                     .visibility = Declaration::Visibility::Anonymous});
    inner.add(inner.new_entry({name.name, name.location, TypeName{declaration}}));
    const TypeId type = check_from(index + 1, inner, inner.new_variable());
    types[local.variable].kind = Type::Kind::Variable;
    return type;
  }

  /// `match option with Some value -> value | None -> fallback`.
  static ExprId with_default(const Scope& scope, ExprId option, syntax::ExprId fallback, TypeId content) {
    const Builder build(scope, scope[fallback].location);
    const TypeId type = type_of(scope, option);
    const VariableId value = build.variable(Name("given"), content);
    const Case given{build.pattern(ConstructorPattern{Builder::some_index, {build.bind(value)}}, type),
                     {},
                     build.use(value)};
    const Case absent{build.pattern(AnyPattern{}, type), {}, check_expression(scope, fallback, {content})};
    return build.expr(Match{option, {given, absent}}, content);
  }

  void destructure(const Scope& scope, ExprId argument, PatternId pattern) {
    Match choice{argument, {{pattern, {}, function_.body}}};
    choice.is_exhaustive = check_exhaustive(scope, choice.cases, scope.program().patterns[pattern].location);
    function_.body = Builder(scope, goal_.location()).expr(std::move(choice), type_of(scope, function_.body));
  }

  const Goal& goal_;
  const syntax::Function& source_;
  Function function_;
};

}  // namespace

ExprId check_function(const Goal& goal, const syntax::Function& function) {
  return FunctionChecker(goal, function).run();
}

ExprId check_function(const Goal& goal, const syntax::Match& cases) {
  const Scope& scope = goal.scope;
  const TypeId type = arrow_for(scope, {}, goal.expected.type);
  const std::span<const TypeId> sides = scope.types()[type].arguments;
  const Builder build(scope, goal.location());
  const VariableId parameter = build.variable(Name("argument"), sides[0]);
  const ExprId body =
      check_cases({scope, goal.id, goal.expected.part(sides[1])}, cases, build.use(parameter));
  return goal.finish(Function{{parameter}, body}, type);
}

TypeId approximate_type(const Scope& scope, syntax::ExprId expr) {
  const auto& node = scope[expr].node;
  if (const auto* annotated = boost::get<syntax::Annotated>(&node); annotated && !annotated->coerced_to)
    return translate(scope, annotated->type);
  if (const syntax::ExprId result = deciding_part(scope, expr)) return approximate_type(scope, result);
  const auto* function = boost::get<syntax::Function>(&node);
  if (!function)
    return is_function(*scope.tree, expr) ? new_arrow(scope, {}, scope.new_variable()) : scope.new_variable();
  const bool has_local_type =
      std::ranges::any_of(function->parameters, [](const auto& parameter) { return !parameter.pattern; });
  TypeId type = has_local_type ? scope.new_variable() : approximate_type(scope, function->body);
  for (const syntax::Parameter& parameter : boost::adaptors::reverse(function->parameters)) {
    if (!parameter.pattern) continue;
    type = new_arrow(scope, label_of(parameter.label), type);
    const auto* annotated = boost::get<syntax::AnnotatedPattern>(&scope[parameter.pattern].node);
    if (!annotated || has_local_type) continue;
    TypeId stated = translate(scope, annotated->type);
    if (parameter.default_value) stated = scope.types().applied(predefined::option, stated);
    scope.solver().unify(scope.types()[type].arguments[0], stated);
  }
  return type;
}

}  // namespace mincc::typing
