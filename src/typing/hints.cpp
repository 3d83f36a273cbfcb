#include "typing/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "typing/lookup.hpp"
#include "typing/syntax_queries.hpp"
#include "typing/type_text.hpp"

namespace mincc::typing {
namespace {

using namespace predefined;

std::string_view callee(const Scope& scope, const syntax::Apply* call) {
  return call ? variable_name(*scope.tree, call->function) : "";
}

const syntax::Apply* as_call(const Scope& scope, syntax::ExprId expr) {
  return boost::get<syntax::Apply>(&scope[expr].node);
}

bool is_any_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

/// For `a = b`, where an effect was wanted.
std::string assignment_hint(const Scope& scope, syntax::ExprId expr) {
  const syntax::Apply* call = as_call(scope, expr);
  if (callee(scope, call) != "=") return "";
  const syntax::ExprId target = call->arguments[0].value;
  const syntax::Apply* inner = as_call(scope, target);
  const bool is_slot = boost::get<syntax::FieldAccess>(&scope[target].node) ||
                       (inner && inner->is_operator && callee(scope, inner).empty());
  return is_slot ? "`=` compares; to assign to a field or an element, write `<-`"
                 : "`=` compares; to assign to a reference, write `:=`";
}

/// Each rule returns a hint, or "" if it does not apply.
struct Mistake {
  const Scope& scope;
  syntax::ExprId expr;
  TypeId actual;
  const Expected& expected;
  const Clash& clash;
  Solver solver = scope.solver();
  const syntax::Apply* call = expected.reason.whole ? nullptr : expected.reason.call;
  std::string_view parent = callee(scope, call);               ///< what `expr` is an argument of
  std::string_view own = callee(scope, as_call(scope, expr));  ///< what `expr` is a call of

  bool confuses(DeclarationId has, DeclarationId wanted) const {
    return solver.is(actual, has) && solver.is(expected.type, wanted);
  }
  bool is_reference(TypeId type) const {
    const DeclarationId declaration = solver.head(type).declaration;
    return declaration && scope.types()[declaration].name == "ref";
  }

  std::string wrong_arithmetic() const {
    const auto on_ints = [](std::string_view name) { return is_any_of(name, {"+", "-", "*", "/", "~-"}); };
    const auto on_floats = [](std::string_view name) {
      return is_any_of(name, {"+.", "-.", "*.", "/.", "~-."});
    };
    const auto sign = [](std::string_view name) { return name[name[0] == '~']; };
    const auto use_float = [&](std::string_view name) {
      return fmt::format("`{0}` is for ints; the operator for floats is `{0}.`", sign(name));
    };
    const auto use_int = [&](std::string_view name) {
      return fmt::format("`{0}.` is for floats; the operator for ints is `{0}`", sign(name));
    };
    if (confuses(float_, int_)) {
      if (on_ints(parent)) return use_float(parent);
      if (parent == "mod") return "`mod` is for ints; for floats there is `Float.rem`";
      return on_floats(own) ? use_int(own) : "`int_of_float` converts a float to an int";
    }
    if (!confuses(int_, float_)) return "";
    if (const auto* literal = boost::get<syntax::Constant>(&scope[expr].node))
      return fmt::format("the float is written `{}.`", literal->integer);
    if (on_ints(own)) return use_float(own);
    return on_floats(parent) ? use_int(parent) + ", and `float_of_int` converts"
                             : "`float_of_int` converts an int to a float";
  }

  std::string wrong_text() const {
    if (confuses(string, int_) && parent == "+") return "strings are joined with `^`";
    if (confuses(int_, char_) && parent == "print_char") return "with --mincaml, `print_char` takes an int";
    if (confuses(int_, string)) return "`string_of_int` converts an int to a string";
    if (confuses(char_, string))
      return "a string has double quotes, and `String.make 1 c` makes one from a char";
    if (confuses(string, char_)) return "a char has single quotes, as in 'a'";
    if (confuses(string, exn)) return "`failwith` raises an exception with a message";
    if (solver.is(actual, string) && solver.is(expected.type, scope.context->format_type))
      return "a format must be a literal; print any other string with \"%s\"";
    return "";
  }

  std::string wrong_container() const {
    const bool is_indexed = call && call->is_operator && parent.empty() && expected.reason.position == 0;
    if (is_indexed && confuses(string, array)) return "a string is indexed as `s.[i]`";
    if (is_indexed && solver.is(actual, array)) return "an array is indexed as `a.(i)`";
    if (is_indexed && solver.is(actual, list)) return "a list cannot be indexed; there is `List.nth`";
    if (confuses(list, array))
      return "an array is written `[| ... |]`, and `Array.of_list` makes one from a list";
    if (confuses(array, list)) return "`Array.to_list` makes a list from an array";
    if (parent == "@") return "`@` joins two lists; `x :: list` adds one element";
    if (expected.reason.kind == Reason::Kind::Tail && !expected.reason.whole)
      return "to join two lists, write `a @ b`; to add at the end, `a @ [x]`";
    if (solver.is(actual, option) && !solver.is(expected.type, option))
      return "an option may be `None`: take it apart with `match`";
    return "";
  }

  std::string call_before_operator() const {
    const syntax::Apply* own_call = as_call(scope, expr);
    const bool is_left_operand = call && call->is_operator && !parent.empty() &&
                                 call->arguments.size() == 2 && expected.reason.position == 0;
    if (!is_left_operand || !own_call || own_call->is_operator || !solver.is(actual, unit)) return "";
    return fmt::format("`f a {0} b` means `(f a) {0} b`; write `f (a {0} b)`", parent);
  }

  std::string hidden_type() const {
    for (TypeId type : {clash.actual, clash.expected}) {
      const DeclarationId id = scope.types()[type].declaration;
      if (id && scope.types()[id].visibility == Declaration::Visibility::Sealed &&
          !scope.types()[id].is_private)
        return fmt::format("the type {} is abstract: a signature hides what it is", scope.types()[id].name);
    }
    return "";
  }

  std::string weak_function() const {
    const auto* function = call ? boost::get<syntax::Variable>(&scope[call->function].node) : nullptr;
    Entry* entry = function ? find(scope, Space::Value, function->path) : nullptr;
    if (!entry || !entry->as<Value>().is_weak) return "";
    return fmt::format(
        "{0} is the result of a call, so it has one type, which its first use decides; to make it "
        "polymorphic, give it a parameter: `let {0} x = ... x`",
        entry->name.text());
  }

  std::string unwanted_value() const {
    if (!solver.is(expected.type, unit)) return "";
    return expected.reason.kind == Reason::Kind::MissingElse ? "add an `else`, or pass the value to `ignore`"
                                                             : "";
  }

  std::string negative_argument() const {
    if (!is_any_of(parent, {"-", "-."}) || expected.reason.position != 0 || call->arguments.size() != 2 ||
        solver.head(actual).kind != Type::Kind::Arrow)
      return "";
    return "this is read as a subtraction; a negative argument needs brackets, as in `f (-1)`";
  }

  std::string missing_arguments() const {
    const std::size_t has = solver.count_parameters(actual), wanted = solver.count_parameters(expected.type);
    if (has <= wanted || boost::get<syntax::Function>(&scope[expr].node)) return "";
    if (has == 1 && solver.is(solver.head(actual).arguments[0], unit))
      return "this is a function: call it by adding `()`";
    return fmt::format("this function still needs {}", count_of(has - wanted, "more argument"));
  }

  std::string comparison_for_assignment() const {
    return confuses(bool_, unit) ? assignment_hint(scope, expr) : "";
  }

  std::string comma_for_semicolon() const {
    const Type& tuple = scope.types()[clash.actual];
    if (tuple.kind != Type::Kind::Tuple || scope.types()[clash.expected].kind == Type::Kind::Tuple) return "";
    const TypeId whole = expected.reason.whole ? expected.reason.whole : actual;
    if (solver.is(whole, list) || solver.is(whole, array))
      return "`,` makes a tuple; the elements of a list or an array are separated by `;`";
    if (call && !call->is_operator && boost::get<syntax::Tuple>(&scope[expr].node))
      return "arguments are separated by spaces: `f a b`, not `f (a, b)`";
    return "";
  }

  std::string wrong_reference() const {
    if (is_reference(actual) && !is_reference(expected.type))
      return parent == "=" ? "`=` compares; `:=` assigns to a reference, and `!` reads it"
                           : "`!` reads the contents of a reference";
    if (!is_reference(expected.type) || is_reference(actual)) return "";
    if (parent == "=") return "`=` compares; `:=` assigns to a reference, and `!` reads it";
    if (parent == "!" && solver.is(actual, bool_)) return "`!` reads a reference; negation is `not`";
    return parent == ":=" ? "`:=` assigns to a reference, made by `ref`; a field or an element takes `<-`"
                          : "";
  }
};

}  // namespace

std::vector<std::string> mismatch_hints(const Scope& scope, syntax::ExprId expr, TypeId actual,
                                        const Expected& expected, const Clash& clash) {
  if (clash.kind != Clash::Kind::Different) return {};
  const Mistake mistake{scope, expr, actual, expected, clash};
  for (const auto rule :
       {&Mistake::weak_function, &Mistake::hidden_type, &Mistake::wrong_arithmetic, &Mistake::wrong_text,
        &Mistake::negative_argument, &Mistake::missing_arguments, &Mistake::comparison_for_assignment,
        &Mistake::comma_for_semicolon, &Mistake::wrong_reference, &Mistake::call_before_operator,
        &Mistake::unwanted_value, &Mistake::wrong_container})
    if (std::string hint = (mistake.*rule)(); !hint.empty()) return {hint};
  return {};
}

std::vector<std::string> stray_case_hints(const Scope& scope, Location first, Location later) {
  const Position start = scope.context->sources.position(first),
                 place = scope.context->sources.position(later);
  const std::string_view before = scope.context->sources.text({first.begin - start.column, first.begin});
  const bool starts_line = before.find_first_not_of(" \t|") == std::string_view::npos;
  // Where the first case shares a line with its `match`, only a case that is nested there tells anything.
  if (place.line == start.line || place.column >= start.column ||
      (!starts_line && before.find("->") == std::string_view::npos))
    return {};
  return {"an inner `match` takes all the cases after it: enclose it in `begin` and `end`"};
}

void warn_if_discarded(const Scope& scope, syntax::ExprId expr, TypeId type) {
  const Solver solver = scope.solver();
  if (solver.is(type, unit) || solver.is_unknown(type)) return;
  std::string hint = assignment_hint(scope, expr);
  if (const std::size_t missing = solver.count_parameters(type))
    hint = fmt::format("this function still needs {}", count_of(missing, "more argument"));
  if (hint.empty()) hint = "if that is meant, pass it to `ignore`";
  scope.warn({scope[expr].location,
              fmt::format("this value of type {} is thrown away", TypeText(scope.types())(type)),
              {},
              {hint}});
}

void warn_if_misindented(const Scope& scope, syntax::ExprId statement, Location next) {
  const auto* branch = boost::get<syntax::If>(&scope[statement].node);
  if (!branch || scope.is_library) return;
  const Sources& sources = scope.context->sources;
  const Location last = scope[branch->else_branch ? branch->else_branch : branch->then_branch].location;
  const Position keyword = sources.position(scope[statement].location), inside = sources.position(last),
                 after = sources.position(next);
  if (inside.line == keyword.line || after.line == inside.line || after.column != inside.column ||
      after.column <= keyword.column)
    return;
  scope.warn({next,
              "this is indented like a part of the `if`, but it runs whatever the condition is",
              {{last, "the `if` ends with this expression"}},
              {"to put several statements in a branch, enclose them in `begin` and `end`"}});
}

}  // namespace mincc::typing
