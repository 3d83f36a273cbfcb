#include "typing/cases.hpp"

#include "typing/build.hpp"
#include "typing/coverage.hpp"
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
    add(alternatives.values, false);
    add(alternatives.exceptions, true);
  }
  return open;
}

Match check_bodies(const Scope& scope, const std::vector<OpenCase>& open, ExprId scrutinee,
                   Siblings& branches) {
  Match checked{scrutinee};
  for (const OpenCase& arm : open) {
    Scope inner = scope;
    inner.add(arm.bound);
    Case result{arm.pattern};
    if (arm.source->guard)
      result.guard = check_expression(inner, arm.source->guard,
                                      {scope.basic(predefined::bool_), {Reason::Kind::Condition}});
    result.body = branches.check(inner, arm.source->body);
    (arm.is_handler ? checked.handlers : checked.cases).push_back(result);
  }
  return checked;
}

void warn_of_unused(const Scope& scope, const std::vector<Case>& cases, const Coverage& coverage) {
  for (std::size_t index : coverage.unused_cases)
    scope.warn({scope.program().patterns[cases[index].pattern].location,
                "this case is never used: earlier cases match all that it does"});
}

ExprId finish_match(const Goal& goal, Match checked) {
  const Scope& scope = goal.scope;
  if (!checked.cases.empty()) checked.is_exhaustive = check_exhaustive(scope, checked.cases, goal.location());
  if (checked.handlers.size() > 1)
    warn_of_unused(scope, checked.handlers, check_coverage(scope.program(), checked.handlers));
  return goal.finish(std::move(checked), goal.expected.type);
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
  const Scope& scope = goal.scope;
  Siblings branches(scope, goal.expected, Reason::Kind::Branch);
  Match checked =
      check_bodies(scope, check_patterns(scope, source, type_of(scope, scrutinee)), scrutinee, branches);
  if (checked.cases.empty())
    throw CompileError({goal.location(),
                        "this `match` has cases for exceptions only",
                        {},
                        {"add a case for its value, or use `try`"}});
  return finish_match(goal, std::move(checked));
}

ExprId check_match(const Goal& goal, const syntax::Match& source) {
  const Scope& scope = goal.scope;
  if (source.kind == syntax::Match::Kind::Match)
    return check_cases(goal, source, infer(scope, source.subject));
  Siblings branches(scope, goal.expected, Reason::Kind::Branch);
  const ExprId body = branches.check(scope, source.subject);
  return finish_match(goal, check_bodies(scope, check_patterns(scope, source, {}), body, branches));
}

}  // namespace mincc::typing
