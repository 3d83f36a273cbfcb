#include "typing/mismatch.hpp"

#include <fmt/format.h>

#include "typing/hints.hpp"
#include "typing/lookup.hpp"
#include "typing/type_text.hpp"

namespace mincc::typing {
namespace {

void explain_namesakes(const Types& types, const Clash& clash, Diagnostic& error) {
  const DeclarationId a = types[clash.actual].declaration, b = types[clash.expected].declaration;
  if (!a || !b || types[a].name != types[b].name) return;
  error.notes.push_back(
      {types[a].location, fmt::format("the {} that it has is declared here", types[a].name)});
  error.notes.push_back(
      {types[b].location, fmt::format("the {} that was expected is another type", types[b].name)});
}

void explain_clash(const Scope& scope, const Clash& clash, bool is_whole, TypeText& text, Diagnostic& error) {
  const std::string actual = text(clash.actual), expected = text(clash.expected);
  switch (clash.kind) {
    case Clash::Kind::Different:
      if (!is_whole)
        error.notes.push_back(
            {{}, fmt::format("they differ where one has {} and the other {}", actual, expected)});
      return explain_namesakes(scope.types(), clash, error);
    case Clash::Kind::Cycle:
      return error.notes.push_back(
          {{}, fmt::format("{} would have to be {}, which contains it: an infinite type", actual, expected)});
    case Clash::Kind::Escape:
      return error.notes.push_back({{}, fmt::format("the type {} would be used outside its scope", actual)});
  }
}

void explain_variable(const Scope& scope, syntax::ExprId expr, Diagnostic& error) {
  const auto* variable = boost::get<syntax::Variable>(&scope[expr].node);
  Entry* entry = variable ? find(scope, Space::Value, variable->path) : nullptr;
  if (entry && entry->as<Value>().deciding_use)
    error.notes.push_back(
        {entry->as<Value>().deciding_use, entry->name.string() + " gets its type from this use"});
}

Diagnostic::Note explain_argument(const Scope& scope, const Reason& reason, const std::string& type) {
  const syntax::Apply& call = *reason.call;
  const Location function = scope[call.function].location;
  if (call.is_operator) {
    const auto* name = boost::get<syntax::Variable>(&scope[call.function].node);
    if (name && name->path.modules.empty())
      return {{},
              fmt::format("it is an operand of {}, which needs {} here",
                          quote(scope, function, "an operator"), type)};
    constexpr const char* roles[] = {"it is being indexed", "it is an index", "it is stored as an element"};
    return {{}, roles[reason.position]};
  }
  const Name label = call.arguments[reason.position].label.name;
  return {function,
          fmt::format("{} takes {} as its argument {}", quote(scope, function, "this function"), type,
                      label.empty() ? std::to_string(reason.position + 1) : "~" + label.string())};
}

Diagnostic::Note explain_reason(const Scope& scope, const Reason& reason, const std::string& type) {
  using Kind = Reason::Kind;
  switch (reason.kind) {
    case Kind::None: return {};
    case Kind::RecordAccess:
      if (!reason.location) return {};
      return {{},
              fmt::format("{} belongs with {}", quote(scope, reason.location, "the name used here"), type)};
    case Kind::Tail: return {{}, "`::` puts one element in front of a list of such elements"};
    case Kind::Argument: return explain_argument(scope, reason, type);
    case Kind::Condition: return {{}, "it is a condition"};
    case Kind::MissingElse: return {{}, "an `if` without `else` can only have type unit"};
    case Kind::Branch: return {reason.location, "all branches have one type, and the first has " + type};
    case Kind::Element: return {reason.location, "all elements have one type, and the first has " + type};
    case Kind::Annotation: return {reason.location, "the expectation comes from this annotation"};
    case Kind::LoopBound: return {{}, "it is a bound of a `for` loop"};
    case Kind::Field:
      return {{}, fmt::format("the field {} holds {}", quote(scope, reason.location, "here"), type)};
    case Kind::Constructor:
      return {
          {},
          fmt::format("the constructor {} takes {} here", quote(scope, reason.location, "applied"), type)};
    case Kind::Subject: return {reason.location, "the expectation comes from the value being matched"};
    case Kind::Pattern: return {reason.location, "the expectation comes from this pattern"};
  }
  return {};
}

}  // namespace

Expected Expected::part(TypeId part_type) const {
  if (reason.kind == Reason::Kind::RecordAccess) return {part_type};
  Expected inner{part_type, reason};
  if (!reason.whole) inner.reason.whole = type;
  return inner;
}

std::string quote(const Scope& scope, Location location, std::string_view otherwise) {
  constexpr std::size_t longest = 30;
  const std::string_view text = scope.context->sources.text(location);
  if (text.empty() || text.size() > longest || text.find('\n') != text.npos) return std::string(otherwise);
  return fmt::format("`{}`", text);
}

Diagnostic mismatch(const Scope& scope, Location location, std::string_view subject, TypeId actual,
                    const Expected& expected, const Clash& clash) {
  TypeText text(scope.types());
  const std::string actual_text = text(actual), expected_text = text(expected.type);
  Diagnostic error{location,
                   fmt::format("{} has type {}, but {} was expected", subject, actual_text, expected_text)};
  const auto stands_for = [&](TypeId part, TypeId whole) {
    return text(scope.solver().expand(part)) == text(scope.solver().expand(whole));
  };
  const bool is_whole = stands_for(clash.actual, actual) && stands_for(clash.expected, expected.type);
  explain_clash(scope, clash, is_whole, text, error);
  Diagnostic::Note reason = explain_reason(
      scope, expected.reason, expected.reason.whole ? text(expected.reason.whole) : expected_text);
  if (!reason.message.empty()) error.notes.push_back(std::move(reason));
  return error;
}

void require(const Scope& scope, syntax::ExprId expr, TypeId actual, const Expected& expected) {
  const auto clash = scope.solver().unify(actual, expected.type);
  if (!clash) return;
  Diagnostic error = mismatch(scope, scope[expr].location, "this expression", actual, expected, *clash);
  explain_variable(scope, expr, error);
  error.hints = mismatch_hints(scope, expr, actual, expected, *clash);
  throw CompileError(std::move(error));
}

void require(const Scope& scope, syntax::PatternId pattern, TypeId actual, const Expected& expected) {
  const auto clash = scope.solver().unify(actual, expected.type);
  if (clash)
    throw CompileError(mismatch(scope, scope[pattern].location, "this pattern", actual, expected, *clash));
}

}  // namespace mincc::typing
