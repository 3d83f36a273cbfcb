#include "typing/build.hpp"

namespace mincc::typing {

ExprId Builder::expr(decltype(Expr::node)&& node, TypeId type) const {
  return program_.exprs.add({std::move(node), type, location_});
}

PatternId Builder::pattern(decltype(Pattern::node)&& node, TypeId type) const {
  return program_.patterns.add({std::move(node), type, location_});
}

VariableId Builder::variable(Name name, TypeId type) const {
  return program_.variables.add({name, type, location_});
}

ExprId Builder::use(VariableId variable) const {
  return expr(Use{variable}, program_.variables[variable].type);
}

PatternId Builder::bind(VariableId variable) const {
  return pattern(BindPattern{variable}, program_.variables[variable].type);
}

VariableId Builder::let(Steps& steps, Name name, ExprId value) const {
  const VariableId bound = variable(name, program_.exprs[value].type);
  steps.push_back(Let{{Binding{bind(bound), value}}});
  return bound;
}

ExprId Builder::unit() const { return expr(Construct{0}, scope_.basic(predefined::unit)); }

ExprId Builder::none(TypeId option) const { return expr(Construct{none_index}, option); }

ExprId Builder::some(ExprId value, TypeId option) const {
  return expr(Construct{some_index, {value}}, option);
}

TypedConstant translate_constant(const Scope& scope, const syntax::Constant& constant) {
  using Kind = syntax::Constant::Kind;
  switch (constant.kind) {
    case Kind::Int: return {{constant.integer}, scope.basic(predefined::int_)};
    case Kind::Int32: return {{constant.integer}, scope.basic(predefined::int32)};
    case Kind::Int64: return {{constant.integer}, scope.basic(predefined::int64)};
    case Kind::Char: return {{constant.integer}, scope.basic(predefined::char_)};
    case Kind::Float: return {{constant.real}, scope.basic(predefined::float_)};
    case Kind::String: return {{constant.text}, scope.basic(predefined::string)};
  }
  impossible("typing: unknown kind of constant");
}

}  // namespace mincc::typing
