// Makes nodes of the typed tree, for the code that elaboration writes itself.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// Every node that it makes has the same location.
class Builder {
 public:
  Builder(const Scope& scope, Location location)
      : scope_(scope), program_(scope.program()), location_(location) {}

  ExprId expr(decltype(Expr::node)&& node, TypeId type) const;
  PatternId pattern(decltype(Pattern::node)&& node, TypeId type) const;
  VariableId variable(Name name, TypeId type) const;
  ExprId use(VariableId variable) const;
  PatternId bind(VariableId variable) const;
  /// Adds `let name = value` to `steps`.
  VariableId let(Steps& steps, Name name, ExprId value) const;

  ExprId unit() const;
  ExprId none(TypeId option) const;
  ExprId some(ExprId value, TypeId option) const;

  /// The indices of the predefined constructors.
  static constexpr std::uint32_t nil_index = 0, cons_index = 1, none_index = 0, some_index = 1;

 private:
  const Scope& scope_;
  Program& program_;
  Location location_;
};

struct TypedConstant {
  Constant constant;
  TypeId type;
};

TypedConstant translate_constant(const Scope& scope, const syntax::Constant& constant);

}  // namespace mincc::typing
