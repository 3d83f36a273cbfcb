// Makes the nodes of the monomorphic tree, working out their types. Each node must be used once.
#pragma once

#include <boost/variant/get.hpp>

#include "mono/tree.hpp"

namespace mincc::mono {

class Builder {
 public:
  explicit Builder(Types::Expander expander);

  Program program;
  Types& types = program.types;
  Location location;  ///< given to new nodes
  TypeId int_type, bool_type, unit_type, string_type, exception_type;

  ExprId add(Node node, TypeId type);
  TypeId type_of(ExprId expr) const { return program.exprs[expr].type; }
  TypeId type_of(VariableId variable) const { return program.variables[variable].type; }
  template <class Kind>
  Kind* as(ExprId expr) {
    return boost::get<Kind>(&program.exprs[expr].node);
  }

  VariableId variable(TypeId type, Name name = {}) { return program.variables.add({name, type}); }
  LabelId label() { return LabelId(program.label_count++); }

  ExprId use(VariableId variable) { return add(Use{variable}, type_of(variable)); }
  ExprId integer(std::int64_t n) { return add(Number{n}, int_type); }
  ExprId boolean(bool truth) { return add(Construct{truth ? 1U : 0U}, bool_type); }
  ExprId unit() { return add(Construct{}, unit_type); }
  ExprId text(std::string bytes) { return add(Text{std::move(bytes)}, string_type); }
  ExprId tuple(const Exprs& components);

  ExprId primitive(Operation operation, Exprs arguments, TypeId type);
  ExprId test(Operation comparison, ExprId left, ExprId right);
  ExprId plus(ExprId number, std::int64_t n);
  ExprId length(VariableId array) { return primitive(Operation::Length, {use(array)}, int_type); }
  ExprId element(VariableId array, ExprId index);
  ExprId tag(ExprId value) { return primitive(Operation::Tag, {value}, int_type); }
  ExprId project(ExprId object, std::uint32_t constructor, std::uint32_t field);
  ExprId call_c(std::string_view function, Exprs arguments);

  ExprId lambda(Variables parameters, ExprId body);
  ExprId apply(ExprId function, Exprs arguments);
  ExprId block(std::vector<Definition> definitions, ExprId result);
  ExprId let(VariableId variable, ExprId value, ExprId body) { return block({{{variable, value}}}, body); }
  ExprId sequence(ExprId first, ExprId second) { return let({}, first, second); }
  ExprId branch(ExprId condition, ExprId then_branch, ExprId else_branch);
  ExprId negation(ExprId condition) { return branch(condition, boolean(false), boolean(true)); }
  /// One arm for each constructor of `subject`.
  ExprId by_constructor(VariableId subject, TypeId type, const std::function<ExprId(std::uint32_t)>& arm);
  /// Runs `body` with `counter` at `start`. `body` may jump to `again` with the counter's next value.
  ExprId loop(LabelId again, VariableId counter, ExprId start, ExprId body);
};

}  // namespace mincc::mono
