#include "mono/builder.hpp"

#include "support/diagnostic.hpp"
#include "typing/types.hpp"

namespace mincc::mono {

Builder::Builder(Types::Expander expander)
    : program{Types(std::move(expander))},
      int_type(types.intern(Kind::Int)),
      bool_type(types.intern(Kind::Variant, {}, typing::predefined::bool_.index)),
      unit_type(types.intern(Kind::Variant, {}, typing::predefined::unit.index)),
      string_type(types.intern(Kind::String)),
      exception_type(types.intern(Kind::Exception)) {
  types[bool_type].name = Name("bool");
  types[unit_type].name = Name("unit");
}

ExprId Builder::add(Node node, TypeId type) {
  constexpr std::size_t most_nodes = 4'000'000;
  if (program.exprs.size() == most_nodes)
    throw CompileError(location,
                       "with a copy of each function for each type at which it is used, this program has "
                       "over 4,000,000 expressions");
  return program.exprs.add({std::move(node), type, location});
}

ExprId Builder::tuple(const Exprs& components) {
  TypeIds parts;
  for (const ExprId component : components) parts.push_back(type_of(component));
  return add(Construct{0, components}, types.intern(Kind::Tuple, parts));
}

ExprId Builder::primitive(Operation operation, Exprs arguments, TypeId type) {
  return add(Primitive{operation, std::move(arguments)}, type);
}

ExprId Builder::test(Operation comparison, ExprId left, ExprId right) {
  return primitive(comparison, {left, right}, bool_type);
}

ExprId Builder::plus(ExprId number, std::int64_t n) {
  return primitive(Operation::Add, {number, integer(n)}, int_type);
}

ExprId Builder::element(VariableId array, ExprId index) {
  return primitive(Operation::UncheckedGet, {use(array), index}, types[type_of(array)].arguments[0]);
}

ExprId Builder::project(ExprId object, std::uint32_t constructor, std::uint32_t field) {
  return add(Project{object, constructor, field},
             types.constructors(type_of(object))[constructor].fields[field].type);
}

ExprId Builder::call_c(std::string_view function, Exprs arguments) {
  return add(CallC{Name(function), false, std::move(arguments)}, unit_type);
}

ExprId Builder::lambda(Variables parameters, ExprId body) {
  TypeId type = type_of(body);
  for (auto parameter = parameters.rbegin(); parameter != parameters.rend(); ++parameter)
    type = types.function(type_of(*parameter), type);
  return add(Lambda{std::move(parameters), body}, type);
}

ExprId Builder::apply(ExprId function, Exprs arguments) {
  if (arguments.empty()) return function;
  const TypeId type = types.result(type_of(function), arguments.size());
  return add(Apply{function, std::move(arguments)}, type);
}

ExprId Builder::block(std::vector<Definition> definitions, ExprId result) {
  return definitions.empty() ? result : add(Block{std::move(definitions), result}, type_of(result));
}

ExprId Builder::branch(ExprId condition, ExprId then_branch, ExprId else_branch) {
  return add(If{condition, then_branch, else_branch}, type_of(then_branch));
}

ExprId Builder::by_constructor(VariableId subject, TypeId type,
                               const std::function<ExprId(std::uint32_t)>& arm) {
  const std::size_t count = types.constructors(type_of(subject)).size();
  if (count == 0) return add(Unreachable{}, type);
  if (count == 1) return arm(0);
  Case choice{use(subject)};
  for (std::uint32_t index = 0; index < count; ++index) {
    choice.ranges.push_back({index, index, index});
    choice.arms.push_back(arm(index));
  }
  return add(std::move(choice), type);
}

ExprId Builder::loop(LabelId again, VariableId counter, ExprId start, ExprId body) {
  const TypeId type = type_of(body);
  return add(Join{add(Jump{again, {start}}, type), {{again, {counter}, body}}}, type);
}

}  // namespace mincc::mono
