#include "typing/generalise.hpp"

#include <algorithm>

#include "support/match.hpp"
#include "typing/unify.hpp"

namespace mincc::typing {
namespace {

void lower(Types& types, TypeId id, Level level) {
  Type& type = types[types.resolve(id)];
  if (type.level <= level) return;
  type.level = level;
  for (TypeId argument : type.arguments) lower(types, argument, level);
}

void lower_contravariant(Types& types, TypeId id, Level level, std::uint32_t walk) {
  Type& type = types[types.resolve(id)];
  if (type.level <= level || type.last_walk == walk) return;
  type.last_walk = walk;
  for (std::size_t i = 0; i < type.arguments.size(); ++i) {
    const bool is_negative = type.declaration ? types[type.declaration].variances[i].negative
                                              : type.kind == Type::Kind::Arrow && i == 0;
    if (is_negative)
      lower(types, type.arguments[i], level);
    else
      lower_contravariant(types, type.arguments[i], level, walk);
  }
}

bool has_deep_variable(Types& types, TypeId id, Level level, std::uint32_t walk) {
  Type& type = types[types.resolve(id)];
  if (type.level <= level || type.last_walk == walk) return false;
  type.last_walk = walk;
  if (type.kind == Type::Kind::Variable) return type.level != generic_level;
  return std::ranges::any_of(type.arguments,
                             [&](TypeId part) { return has_deep_variable(types, part, level, walk); });
}

bool sets_mutable_field(Program& program, const Record& record, TypeId type) {
  const std::vector<Field>& fields = data_declaration(program.types, type).fields;
  for (std::size_t i = 0; i < fields.size(); ++i)
    if (fields[i].is_mutable && record.fields[i]) return true;
  return false;
}

bool is_raise(const Program& program, ExprId function) {
  const auto* external = boost::get<External>(&program.exprs[function].node);
  return external && (external->name == "%raise" || external->name == "%reraise");
}

}  // namespace

void generalise(Types& types, TypeId id, Level level, std::vector<TypeId>& quantified) {
  id = types.resolve(id);
  Type& type = types[id];
  if (type.level <= level || type.level == generic_level || type.kind == Type::Kind::Rigid) return;
  if (type.kind == Type::Kind::Variable) {
    type.level = generic_level;
    quantified.push_back(id);
    return;
  }
  for (TypeId argument : type.arguments) generalise(types, argument, level, quantified);
  type.level = types.level_of_parts(type);
}

bool can_generalise(Types& types, TypeId type, Level level) {
  return has_deep_variable(types, type, level, types.start_walk());
}

void restrict_to_covariant(Types& types, TypeId type, Level level) {
  lower_contravariant(types, type, level, types.start_walk());
}

bool is_expansive(Program& program, ExprId id) {
  const auto expansive = [&](ExprId child) { return child && is_expansive(program, child); };
  const auto any = [&](const std::vector<ExprId>& children) {
    return std::ranges::any_of(children, expansive);
  };
  // A generalised binding has its answer already, so that nested `let`s take linear time.
  const auto expansive_binding = [&](const Binding& binding) {
    if (binding.generalisation == Generalisation::None) return expansive(binding.value);
    return binding.generalisation == Generalisation::Relaxed;
  };
  const auto expansive_step = [&](const Step& step) {
    return match(
        step, [&](const Let& let) { return std::ranges::any_of(let.bindings, expansive_binding); },
        [](const Evaluate&) { return false; }, [](const DeclareException&) { return true; });
  };
  const auto expansive_case = [&](const Case& arm) { return expansive(arm.guard) || expansive(arm.body); };
  const Expr& expr = program.exprs[id];
  return match(
      expr.node,  //
      [](const Constant&) { return false; }, [](const Use&) { return false; },
      [](const External&) { return false; }, [](const Function&) { return false; },
      [&](const Apply& apply) { return !is_raise(program, apply.function) || any(apply.arguments); },
      [&](const Block& block) {
        return expansive(block.result) || std::ranges::any_of(block.steps, expansive_step);
      },
      [&](const If& branch) { return expansive(branch.then) || expansive(branch.otherwise); },
      [&](const Match& choice) {
        return !choice.handlers.empty() || expansive(choice.scrutinee) ||
               std::ranges::any_of(choice.cases, expansive_case);
      },
      [&](const Tuple& tuple) { return any(tuple.components); },
      [&](const Construct& construct) { return any(construct.arguments); },
      [&](const ConstructException& construct) { return any(construct.arguments); },
      [&](const List& list) { return any(list.elements); },
      [](const Array& array) { return !array.elements.empty(); },
      [&](const Record& record) {
        return sets_mutable_field(program, record, expr.type) || expansive(record.base) || any(record.fields);
      },
      [&](const GetField& get) { return expansive(get.record); }, [](const SetField&) { return true; },
      [](const While&) { return true; }, [](const For&) { return true; },
      [&](const Lazy& lazy) { return expansive(lazy.body); },
      [&](const Assert& assertion) { return expansive(assertion.condition); });
}

}  // namespace mincc::typing
