#include "typing/expression.hpp"

#include <fmt/format.h>

#include "support/match.hpp"
#include "typing/annotation.hpp"
#include "typing/application.hpp"
#include "typing/block.hpp"
#include "typing/build.hpp"
#include "typing/cases.hpp"
#include "typing/data.hpp"
#include "typing/function.hpp"
#include "typing/hints.hpp"
#include "typing/instantiate.hpp"
#include "typing/literal.hpp"
#include "typing/lookup.hpp"
#include "typing/syntax_queries.hpp"

namespace mincc::typing {
namespace {

ExprId check_variable(const Goal& goal, const syntax::Path& path) {
  const Scope& scope = goal.scope;
  Entry* entry = find(scope, Space::Value, path);
  if (!entry)
    if (const ExprId place = check_source_place(goal, path)) return place;
  Value& value = (entry ? *entry : lookup(scope, Space::Value, path)).as<Value>();
  const TypeId type = instantiate(scope.types(), value.type, scope.level);
  const DeclarationId declaration = scope.types().resolved(type).declaration;
  if (declaration && scope.types()[declaration].is_inline_record &&
      goal.expected.reason.kind != Reason::Kind::RecordAccess)
    throw CompileError({goal.location(),
                        "an inline record cannot be used apart from its constructor",
                        {},
                        {"read its fields, or declare the record as a type of its own"}});
  if (!value.external.name.empty()) return goal.finish(value.external, type);
  if (scope.types().resolved(value.type).level != generic_level && scope.solver().is_unknown(type) &&
      !scope.solver().is_unknown(goal.expected.type))
    value.deciding_use = goal.location();
  const ExprId use = goal.finish(Use{value.variable}, type);
  if (value.recursive_uses) value.recursive_uses->push_back(use);
  return use;
}

ExprId check_condition(const Scope& scope, syntax::ExprId condition) {
  return check_expression(scope, condition, {scope.basic(predefined::bool_), {Reason::Kind::Condition}});
}

ExprId check_if(const Goal& goal, const syntax::If& source) {
  const Scope& scope = goal.scope;
  const ExprId condition = check_condition(scope, source.condition);
  if (!source.else_branch) {
    const TypeId unit = scope.basic(predefined::unit);
    const ExprId then = check_expression(scope, source.then_branch, {unit, {Reason::Kind::MissingElse}});
    return goal.finish(If{condition, then, Builder(scope, goal.location()).unit()}, unit);
  }
  Siblings branches(scope, goal.expected, Reason::Kind::Branch);
  const ExprId then = branches.check(scope, source.then_branch);
  return goal.finish(If{condition, then, branches.check(scope, source.else_branch)}, goal.expected.type);
}

ExprId check_while(const Goal& goal, const syntax::While& source) {
  const Scope& scope = goal.scope;
  const While loop{check_condition(scope, source.condition), check_statement(scope, source.body)};
  const TypeId unit = scope.basic(predefined::unit);
  if (!is_constructor(*scope.tree, source.condition, "true") ||
      scope.solver().is(goal.expected.type, predefined::unit))
    return goal.finish(loop, unit);
  // `while true` never ends, so it has any type.
  const Builder build(scope, goal.location());
  return goal.finish(Block{{Evaluate{build.expr(loop, unit)}}, build.expr(Assert{}, goal.expected.type)},
                     goal.expected.type);
}

ExprId check_for(const Goal& goal, const syntax::For& source) {
  const Expected bound{goal.scope.basic(predefined::int_), {Reason::Kind::LoopBound}};
  For loop{.counts_down = source.is_downward};
  loop.first = check_expression(goal.scope, source.first, bound);
  loop.last = check_expression(goal.scope, source.last, bound);
  loop.counter = Builder(goal.scope, source.index.location).variable(source.index.name, bound.type);
  Scope inner = goal.scope;
  inner.add(inner.new_entry({source.index.name, source.index.location, Value{bound.type, loop.counter}}));
  loop.body = check_statement(inner, source.body);
  return goal.finish(loop, goal.scope.basic(predefined::unit));
}

Expected annotation(const Scope& scope, syntax::TypeId type) {
  return {translate(scope, type), {Reason::Kind::Annotation, scope[type].location}};
}

ExprId check_annotated(const Goal& goal, const syntax::Annotated& source) {
  const Scope& scope = goal.scope;
  const Expected stated = source.type ? annotation(scope, source.type) : Expected{scope.new_variable()};
  const ExprId value = check_argument(scope, source.value, stated);
  const Expected result = source.coerced_to ? annotation(scope, source.coerced_to) : stated;
  if (const auto clash = scope.solver().coerce(stated.type, result.type))
    throw CompileError(
        mismatch(scope, scope[source.value].location, "this expression", stated.type, result, *clash));
  require(scope, goal.id, result.type, goal.expected);
  scope.program().exprs[value].type = result.type;
  return value;
}

ExprId check_assert(const Goal& goal, const syntax::Assert& source) {
  if (is_constructor(*goal.scope.tree, source.condition, "false"))
    return goal.finish(Assert{}, goal.expected.type);
  return goal.finish(Assert{check_condition(goal.scope, source.condition)},
                     goal.scope.basic(predefined::unit));
}

ExprId check_lazy(const Goal& goal, const syntax::Lazy& source) {
  const TypeId content = goal.scope.new_variable();
  const TypeId type = goal.scope.types().applied(goal.scope.context->lazy_type, content);
  goal.suggest(type);
  return goal.finish(Lazy{check_expression(goal.scope, source.value, {content})}, type);
}

}  // namespace

ExprId Goal::finish(decltype(Expr::node)&& node, TypeId type) const {
  require(scope, id, type, expected);
  return Builder(scope, location()).expr(std::move(node), type);
}

ExprId Siblings::check(const Scope& scope, syntax::ExprId sibling) {
  const ExprId checked = check_expression(scope, sibling, expected_);
  if (first_decides_ && !scope.solver().is_unknown(expected_.type)) {
    expected_.reason = {kind_, scope[sibling].location};
    first_decides_ = false;
  }
  return checked;
}

ExprId check_expression(const Scope& scope, syntax::ExprId id, const Expected& expected) {
  const Goal goal{scope, id, expected};
  return match(
      scope[id].node,  //
      [&](const syntax::Constant& constant) { return check_constant(goal, constant); },
      [&](const syntax::Variable& variable) { return check_variable(goal, variable.path); },
      [&](const syntax::Block& block) { return check_block(goal, block); },
      [&](const syntax::Function& function) { return check_function(goal, function); },
      [&](const syntax::Apply& apply) { return check_application(goal, apply); },
      [&](const syntax::Match& source) {
        return source.kind == syntax::Match::Kind::Function ? check_function(goal, source)
                                                            : check_match(goal, source);
      },
      [&](const syntax::Tuple& tuple) { return check_tuple(goal, tuple); },
      [&](const syntax::Construct& construct) { return check_construct(goal, construct); },
      [&](const syntax::List& list) { return check_list(goal, list); },
      [&](const syntax::Array& array) { return check_array(goal, array); },
      [&](const syntax::Record& record) { return check_record(goal, record); },
      [&](const syntax::FieldAccess& access) { return check_field_access(goal, access); },
      [&](const syntax::If& branch) { return check_if(goal, branch); },
      [&](const syntax::While& loop) { return check_while(goal, loop); },
      [&](const syntax::For& loop) { return check_for(goal, loop); },
      [&](const syntax::Annotated& annotated) { return check_annotated(goal, annotated); },
      [&](const syntax::Assert& assertion) { return check_assert(goal, assertion); },
      [&](const syntax::Lazy& lazy) { return check_lazy(goal, lazy); });
}

ExprId infer(const Scope& scope, syntax::ExprId id, Reason reason) {
  return check_expression(scope, id, {scope.new_variable(), reason});
}

ExprId check_statement(const Scope& scope, syntax::ExprId id) {
  // The library has no interfaces: this is what gives `List.iter` its type.
  if (scope.is_library) return check_expression(scope, id, {scope.basic(predefined::unit)});
  const ExprId statement = infer(scope, id);
  warn_if_discarded(scope, id, type_of(scope, statement));
  return statement;
}

}  // namespace mincc::typing
