// Checks expressions. The expected type flows inward, as in OCaml: it chooses among constructors and fields,
// makes a string a format, and puts the blame for a mismatch on the smallest expression.
#pragma once

#include "typing/mismatch.hpp"

namespace mincc::typing {

ExprId check_expression(const Scope& scope, syntax::ExprId id, const Expected& expected);

/// Checks an expression of which nothing is expected.
ExprId infer(const Scope& scope, syntax::ExprId id, Reason reason = {});

/// Checks an expression that is run for its effects only.
ExprId check_statement(const Scope& scope, syntax::ExprId id);

inline TypeId type_of(const Scope& scope, ExprId expr) { return scope.program().exprs[expr].type; }

/// An expression under check, and what is expected of it.
struct Goal {
  const Scope& scope;
  syntax::ExprId id;
  const Expected& expected;

  Location location() const { return scope[id].location; }
  /// Tries to pass the expectation on to `type` before the parts are checked. A failure is left for
  /// `finish` to report, by when the type will be known in full.
  void suggest(TypeId type) const { scope.solver().unify(type, expected.type); }
  /// Requires `type` to be the expected one, and makes the node.
  ExprId finish(decltype(Expr::node)&& node, TypeId type) const;
};

/// What is expected of the branches of an `if` or a `match`, or of the elements of a list.
class Siblings {
 public:
  Siblings(const Scope& scope, const Expected& expected, Reason::Kind kind)
      : expected_(expected), kind_(kind), first_decides_(scope.solver().is_unknown(expected.type)) {}

  ExprId check(const Scope& scope, syntax::ExprId sibling);

 private:
  Expected expected_;
  Reason::Kind kind_;
  bool first_decides_;
};

}  // namespace mincc::typing
