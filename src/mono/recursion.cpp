// Translates `let rec`. Instances of its functions are made until they demand no more of each other.
// A recursive value, as in `let rec ones = 1 :: ones`, is first reserved and then filled in.
#include <algorithm>

#include "mono/translator.hpp"

namespace mincc::mono {
namespace {

/// The node that makes the value of `expr`, past any local definitions.
ExprId final_node(Context& make, ExprId expr) {
  std::unordered_map<VariableId, ExprId> locals;
  while (true) {
    if (const auto* block = make.as<Block>(expr)) {
      for (const Definition& definition : block->definitions)
        for (const Binding& binding : definition) locals[binding.variable] = binding.value;
      expr = block->result;
    } else if (const auto* use = make.as<Use>(expr); use != nullptr && locals.contains(use->variable)) {
      expr = locals[use->variable];
    } else {
      return expr;
    }
  }
}

/// The constructor that makes `expr`, if it is sure to be one with fields.
std::optional<std::uint32_t> constructor_of(Context& make, ExprId expr) {
  const auto* construct = make.as<Construct>(final_node(make, expr));
  if (construct == nullptr || construct->arguments.empty()) return std::nullopt;
  return construct->constructor;
}

}  // namespace

Translator::Definitions Translator::bind_recursive(const typing::Let& let, bool may_drop) {
  const auto variable_of = [&](const typing::Binding& binding) {
    return boost::get<typing::BindPattern>(typed_.patterns[binding.pattern].node).variable;
  };
  for (const typing::Binding& binding : let.bindings) {
    const typing::VariableId variable = variable_of(binding);
    if (!may_drop && as<typing::Function>(binding.value) == nullptr && make_.demands(variable).empty())
      make_.demand(variable, make_.ground(typed_.variables[variable].type));  // for its effects
  }

  std::vector<Definition> instances(let.bindings.size());
  const auto catch_up = [&](std::size_t index) {
    const typing::VariableId variable = variable_of(let.bindings[index]);
    const std::size_t before = instances[index].size();
    while (instances[index].size() < make_.demands(variable).size()) {
      const VariableId instance = make_.demands(variable)[instances[index].size()];
      const Grounding::Scope scope(
          make_.grounding(), let.quantified.empty() ? Grounding::Choices() : choices_for(variable, instance));
      instances[index].push_back({instance, bound_value(let.bindings[index])});
    }
    return instances[index].size() > before;
  };
  // Sweeping both ways follows a chain of calls in either direction in one round.
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t index = 0; index < instances.size(); ++index) changed |= catch_up(index);
    for (std::size_t index = instances.size(); index-- > 0;) changed |= catch_up(index);
  }

  Definition group;
  for (std::size_t index = 0; index < instances.size(); ++index) {
    make_.take_demands(variable_of(let.bindings[index]));
    group.insert(group.end(), instances[index].begin(), instances[index].end());
  }
  return tie_knots(group);
}

/// The type checker has made sure that no value of the group is looked into before it is complete, and that
/// one of unknown shape does not mention the group.
Translator::Definitions Translator::tie_knots(const Definition& group) {
  Definitions before, after;
  Definition functions;
  for (const auto& [variable, value] : group) {
    const TypeId type = make_.type_of(variable);
    const auto* array = make_.as<Primitive>(final_node(make_, value));
    if (make_.as<Lambda>(value) != nullptr) {
      functions.push_back({variable, value});
    } else if (make_.as<Lambda>(final_node(make_, value)) != nullptr) {
      const VariableId cell = make_.variable(make_.prelude_type("cell", {type}));
      const VariableId argument = make_.variable(make_.types[type].arguments[0]);
      const ExprId blank = make_.primitive(Operation::Placeholder, {}, type);
      before.push_back({{cell, make_.add(Construct{0, {blank}}, make_.type_of(cell))}});
      functions.push_back(
          {variable, make_.lambda({argument},
                                  make_.apply(make_.project(make_.use(cell), 0, 0), {make_.use(argument)}))});
      after.push_back({{{}, make_.add(Assign{make_.use(cell), 0, value}, make_.unit_type)}});
    } else if (array != nullptr && array->operation == Operation::ArrayOf) {
      const std::int64_t length = std::ssize(array->arguments);
      before.push_back({{variable, make_.primitive(Operation::Create, {make_.integer(length)}, type)}});
      const Exprs copy{value, make_.integer(0), make_.use(variable), make_.integer(0), make_.integer(length)};
      after.push_back({{{}, make_.primitive(Operation::Blit, copy, make_.unit_type)}});
    } else if (const auto constructor = constructor_of(make_, value)) {
      make_.types[type].must_be_boxed = true;
      before.push_back({{variable, make_.add(Reserve{*constructor}, type)}});
      after.push_back({{{}, make_.add(Reserve{*constructor, make_.use(variable), value}, make_.unit_type)}});
    } else {
      before.push_back({{variable, value}});
    }
  }
  if (!functions.empty()) before.push_back(std::move(functions));
  before.insert(before.end(), after.begin(), after.end());
  return before;
}

}  // namespace mincc::mono
