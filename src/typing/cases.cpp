#include "typing/cases.hpp"

#include "typing/build.hpp"
#include "typing/coverage.hpp"
#include "typing/generalise.hpp"
#include "typing/hints.hpp"
#include "typing/instantiate.hpp"
#include "typing/pattern.hpp"

namespace mincc::typing {
namespace {

/// A case may match both values and exceptions, as `None | exception Not_found` does.
struct Alternatives {
  std::vector<syntax::PatternId> values, exceptions;

  void add(const Scope& scope, syntax::PatternId id) {
    if (const auto* exception = boost::get<syntax::ExceptionPattern>(&scope[id].node))
      exceptions.push_back(exception->pattern);
    else if (const auto* choice = boost::get<syntax::OrPattern>(&scope[id].node))
      for (syntax::PatternId alternative : choice->alternatives) add(scope, alternative);
    else
      values.push_back(id);
  }
};

/// A case whose pattern has been checked.
struct OpenCase {
  const syntax::Case* source;
  PatternId pattern;
  Entries bound;
  bool is_handler;
};

/// All the patterns come before any body, so that each body knows all there is to know about the subject.
std::vector<OpenCase> check_patterns(const Scope& scope, const syntax::Match& source, TypeId subject) {
  const Expected value{
      subject, source.subject ? Reason{Reason::Kind::Subject, scope[source.subject].location} : Reason()};
  const Expected exception{scope.basic(predefined::exn)};
  std::vector<OpenCase> open;
  for (const syntax::Case& arm : source.cases) {
    const auto add = [&](const std::vector<syntax::PatternId>& alternatives, bool is_handler) {
      if (alternatives.empty()) return;
      PatternChecker checker(scope, PatternChecker::Place::Case);
      const PatternId pattern = checker.check_alternatives(alternatives, is_handler ? exception : value);
      open.push_back({&arm, pattern, checker.bound(), is_handler});
    };
    Alternatives alternatives;
    if (source.kind == syntax::Match::Kind::Match)
      alternatives.add(scope, arm.pattern);
    else
      (source.kind == syntax::Match::Kind::Try ? alternatives.exceptions : alternatives.values)
          .push_back(arm.pattern);
    try {
      add(alternatives.values, false);
      add(alternatives.exceptions, true);
    } catch (CompileError& error) {
      if (error.diagnostic.hints.empty())
        error.diagnostic.hints =
            stray_case_hints(scope, scope[source.cases[0].pattern].location, scope[arm.pattern].location);
      throw;
    }
  }
  return open;
}

/// A `match` generalises like a `let`. Only a `let` can be polymorphic in the typed tree, so
///     match e with Some f -> (f 1, f 2.)      becomes
///     let s = e in match s with Some _ -> let (Some f) = s in (f 1, f 2.)
struct Subject {
  ExprId value;
  VariableId polymorphic;  ///< the `s`, in the rare `match` that needs one
};

ExprId use_at_new_type(const Scope& scope, VariableId variable) {
  const Variable declared = scope.program().variables[variable];
  return Builder(scope, declared.location)
      .expr(Use{variable}, instantiate(scope.types(), declared.type, scope.level));
}

/// Calls `check` in a scope where the variables of `pattern` are as polymorphic as they can be.
template <class Check>
ExprId in_case(const Scope& scope, const Subject& subject, syntax::PatternId pattern, const Check& check) {
  if (!subject.polymorphic) return check(scope);
  const ExprId value = use_at_new_type(scope.deeper(), subject.polymorphic);
  PatternChecker checker(scope.deeper(), PatternChecker::Place::Let);
  Let let{{{.pattern = checker.check(pattern, {type_of(scope, value)}),
            .value = value,
            .generalisation = Generalisation::Value,
            .is_exhaustive = false}}};
  generalise(scope.types(), type_of(scope, value), scope.level, let.quantified);
  if (let.quantified.empty()) return check(scope);
  Scope inner = scope;
  for (Entry* entry : checker.bound()) {
    generalise(scope.types(), entry->as<Value>().type, scope.level, let.quantified);
    if (scope.types().resolved(entry->as<Value>().type).level == generic_level) inner.add(entry);
  }
  const ExprId result = check(inner);
  return Builder(scope, scope.program().exprs[result].location)
      .expr(Block{{std::move(let)}, result}, type_of(scope, result));
}

Match check_bodies(const Scope& scope, const std::vector<OpenCase>& open, const Subject& subject,
                   Siblings& branches) {
  Match checked{subject.value};
  const Expected condition{scope.basic(predefined::bool_), {Reason::Kind::Condition}};
  for (const OpenCase& arm : open) {
    Scope inner = scope;
    inner.add(arm.bound);
    const auto check_guard = [&](const Scope& where) {
      return check_expression(where, arm.source->guard, condition);
    };
    const auto check_body = [&](const Scope& where) { return branches.check(where, arm.source->body); };
    Case result{arm.pattern};
    if (arm.source->guard) result.guard = in_case(inner, subject, arm.source->pattern, check_guard);
    result.body = in_case(inner, subject, arm.source->pattern, check_body);
    (arm.is_handler ? checked.handlers : checked.cases).push_back(result);
  }
  return checked;
}

void warn_of_unused(const Scope& scope, const std::vector<Case>& cases, const Coverage& coverage) {
  const auto place = [&](std::size_t index) {
    return scope.program().patterns[cases[index].pattern].location;
  };
  for (std::size_t index : coverage.unused_cases)
    scope.warn({place(index),
                "this case is never used: earlier cases match all that it does",
                {},
                stray_case_hints(scope, place(0), place(index))});
}

ExprId finish_match(const Goal& goal, Match checked) {
  const Scope& scope = goal.scope;
  if (!checked.cases.empty()) checked.is_exhaustive = check_exhaustive(scope, checked.cases, goal.location());
  if (checked.handlers.size() > 1)
    warn_of_unused(scope, checked.handlers, check_coverage(scope.program(), checked.handlers));
  return goal.finish(std::move(checked), goal.expected.type);
}

ExprId finish_cases(const Goal& goal, const std::vector<OpenCase>& open, const Subject& subject) {
  Siblings branches(goal.scope, goal.expected, Reason::Kind::Branch);
  Match checked = check_bodies(goal.scope, open, subject, branches);
  if (checked.cases.empty())
    throw CompileError({goal.location(),
                        "this `match` has cases for exceptions only",
                        {},
                        {"add a case for its value, or use `try`"}});
  return finish_match(goal, std::move(checked));
}

ExprId check_try(const Goal& goal, const syntax::Match& source) {
  const Scope& scope = goal.scope;
  Siblings branches(scope, goal.expected, Reason::Kind::Branch);
  const ExprId body = branches.check(scope, source.subject);
  return finish_match(goal, check_bodies(scope, check_patterns(scope, source, {}), {body}, branches));
}

bool binds_polymorphic_variable(const Scope& scope, const std::vector<OpenCase>& open) {
  // The `let` for the subject would be out of the handlers' reach.
  if (std::ranges::any_of(open, &OpenCase::is_handler)) return false;
  for (const OpenCase& arm : open)
    for (Entry* entry : arm.bound)
      if (can_generalise(scope.types(), entry->as<Value>().type, scope.level)) return true;
  return false;
}

ExprId check_polymorphic_match(const Goal& goal, const syntax::Match& source, ExprId value,
                               Generalisation generalisation) {
  const Scope& scope = goal.scope;
  const Builder build(scope, scope[source.subject].location);
  Block block;
  const VariableId variable = build.let(block.steps, Name("subject"), value);
  Let& let = boost::get<Let>(block.steps.back());
  let.bindings[0].generalisation = generalisation;
  let.bindings[0].left_to_right = boost::get<Tuple>(&scope.program().exprs[value].node) != nullptr;
  generalise(scope.types(), type_of(scope, value), scope.level, let.quantified);
  const Subject subject{use_at_new_type(scope, variable), variable};
  block.result = finish_cases(goal, check_patterns(scope, source, type_of(scope, subject.value)), subject);
  return goal.finish(std::move(block), goal.expected.type);
}

}  // namespace

bool check_exhaustive(const Scope& scope, const std::vector<Case>& cases, Location location) {
  const Coverage coverage = check_coverage(scope.program(), cases);
  if (!coverage.example.empty()) {
    const char* subject = cases.size() == 1 ? "this pattern does not match" : "these cases do not match";
    Diagnostic warning{location, std::string(subject) + " every value: " + coverage.example + " is left out"};
    for (const Case& arm : cases)
      if (arm.guard && warning.hints.empty())
        warning.hints.emplace_back("a case with `when` does not count, for its guard may fail");
    scope.warn(std::move(warning));
  }
  warn_of_unused(scope, cases, coverage);
  return coverage.is_exhaustive;
}

ExprId check_cases(const Goal& goal, const syntax::Match& source, ExprId scrutinee) {
  return finish_cases(goal, check_patterns(goal.scope, source, type_of(goal.scope, scrutinee)), {scrutinee});
}

ExprId check_match(const Goal& goal, const syntax::Match& source) {
  if (source.kind == syntax::Match::Kind::Try) return check_try(goal, source);
  const Scope& scope = goal.scope;
  const ExprId value = infer(scope.deeper(), source.subject);
  const TypeId type = type_of(scope, value);
  const std::vector<OpenCase> open = check_patterns(scope.deeper(), source, type);
  const bool is_restricted =
      scope.types().resolved(type).level > scope.level && is_expansive(scope.program(), value);
  if (is_restricted) restrict_to_covariant(scope.types(), type, scope.level);
  if (binds_polymorphic_variable(scope, open))
    return check_polymorphic_match(goal, source, value,
                                   is_restricted ? Generalisation::Relaxed : Generalisation::Value);
  scope.solver().unify(scope.new_variable(), type);  // brings it back to this level
  return finish_cases(goal, open, {value});
}

}  // namespace mincc::typing
