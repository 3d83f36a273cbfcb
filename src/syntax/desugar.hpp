// The grammar's actions that write one construct in terms of others. tree.hpp lists the results.
#pragma once

#include <initializer_list>

#include "syntax/builder.hpp"

namespace mincc::syntax {

ExprId variable(Builder& builder, Identifier name);
PatternId variable_pattern(Builder& builder, Location location, Identifier name);
/// `mark` is `~`, `?`, `~name:` or `?name:`.
Label label_of(const Token& mark, Name name);

/// Without a type, these two return what they were given.
ExprId annotated(Builder& builder, Location location, ExprId value, TypeId type, TypeId coerced_to);
PatternId annotated_pattern(Builder& builder, Location location, PatternId pattern, TypeId type);

ExprId apply_operator(Builder& builder, Location location, Path symbol,
                      std::initializer_list<ExprId> operands);
/// `!a`.
ExprId apply_prefix(Builder& builder, Location location, const Token* symbol, ExprId operand);
/// `-a`.
ExprId apply_sign(Builder& builder, Location location, const Token* sign, ExprId operand);

/// `.field`, or an index such as `.(i)`, whose opening bracket is the token after `dot`.
struct Suffix {
  Path field;
  const Token* dot = nullptr;
  ExprId index;
  Location location;
};
ExprId apply_suffixes(Builder& builder, Location location, ExprId subject, std::vector<Suffix> suffixes);

/// `f a b`, `Some a`, or with a new value `a.(i) <- new_value`.
ExprId application(Builder& builder, Location location, ExprId head, std::vector<Argument> arguments,
                   ExprId new_value);

/// `let* p = e` or `and* p = e`.
struct OperatorBinding {
  const Token* symbol;
  Binding binding;
};
ExprId bind_with_operators(Builder& builder, Location location, OperatorBinding first,
                           std::vector<OperatorBinding> others, ExprId body);

/// `f : type a. a -> a = e` becomes `f : 'a. 'a -> 'a = fun (type a) -> (e : a -> a)`.
Binding locally_abstract_binding(Builder& builder, Location location, Identifier name,
                                 std::vector<Identifier> new_types, TypeId type, ExprId value);

}  // namespace mincc::syntax
