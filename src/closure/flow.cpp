#include "closure/flow.hpp"

#include <algorithm>

#include "knormal/walk.hpp"

namespace mincc::closure {

using namespace knormal;
using ir::Opcode;
using ir::ValueId;

Flow::Flow(const Program& program)
    : program_(program),
      node_of_(program.values.size()),
      label_parameters_(program.label_count),
      exceptions_(nodes_.add({{.is_pinned = true}})) {
  visit(program.main, {});
  if (!program.uncaught) return;
  const ValueId uncaught = program.functions[program.uncaught].self;
  pin(uncaught);
  unite(part_of(node_of(uncaught), {Role::Parameter, 0}), exceptions_);
}

// ---- The sets, as a union-find forest.

SetId Flow::find(SetId set) const {
  SetId root = set;
  while (root && nodes_[root].parent) root = nodes_[root].parent;
  while (set != root) set = std::exchange(nodes_[set].parent, root);
  return root;
}

SetId Flow::set_of(ValueId value) const {
  return value.index < node_of_.size() ? find(node_of_[value]) : SetId();
}

SetId Flow::find_part(SetId set, Part part) const {
  if (!set) return {};
  const auto& parts = nodes_[find(set)].parts;
  const auto found = parts.find(part);
  return found == parts.end() ? SetId() : find(found->second);
}

SetId Flow::node_of(ValueId value) {
  if (!node_of_[value] && program_.values.type(value) == ir::Type::Ptr && !program_.values.is_constant(value))
    node_of_[value] = nodes_.add({});
  return node_of_[value];
}

SetId Flow::part_of(SetId set, Part part) {
  if (!set) return {};
  SetId& found = nodes_[find(set)].parts[part];
  if (!found) found = nodes_.add({});
  return found;
}

void Flow::unite(SetId first, SetId second) {
  const auto weight = [&](SetId set) { return nodes_[set].parts.size() + nodes_[set].functions.size(); };
  boost::container::small_vector<std::pair<SetId, SetId>, 8> pending{{first, second}};
  while (!pending.empty()) {
    SetId light = find(pending.back().first), heavy = find(pending.back().second);
    pending.pop_back();
    if (!light || !heavy || light == heavy) continue;
    if (weight(light) > weight(heavy)) std::swap(light, heavy);
    Node &from = nodes_[light], &to = nodes_[heavy];
    from.parent = heavy;
    to.is_pinned |= from.is_pinned;
    to.functions.insert(to.functions.end(), from.functions.begin(), from.functions.end());
    to.parts.merge(from.parts);
    for (const auto& [part, set] : from.parts) pending.emplace_back(set, to.parts[part]);
  }
}

void Flow::flows(ValueId value, SetId target) {
  if (!target || program_.values.type(value) != ir::Type::Ptr) return;
  if (const auto constant = program_.values.as_constant(value))
    nodes_[find(target)].is_pinned |= bool(constant->symbol);  // Static data holds no closures yet.
  else if (node_of_[value])
    unite(node_of_[value], target);
  else
    node_of_[value] = target;
}

void Flow::flows(ValueId value, SetId owner, Part part) {
  if (program_.values.type(value) == ir::Type::Ptr) flows(value, part_of(owner, part));
}

void Flow::pin(ValueId value) {
  if (const SetId set = node_of(value)) nodes_[find(set)].is_pinned = true;
}

// ---- What each construct says about them.

void Flow::visit(BodyId id, const Sets& yielded) {
  const Body& body = program_.bodies[id];
  for (const Statement& statement : body.statements) {
    if (const auto* instruction = boost::get<ir::Instruction>(&statement))
      visit(*instruction);
    else if (const auto* group = boost::get<LetRec>(&statement))
      visit(*group);
    else
      visit_nested(statement);
  }
  match(
      body.exit,
      [&](const Yield& yield) {
        for (std::size_t index = 0; index < yielded.size(); ++index)
          flows(yield.values[index], yielded[index]);
      },
      [&](const Jump& jump) {
        const ir::Values& parameters = *label_parameters_[jump.label];
        for (std::size_t index = 0; index < parameters.size(); ++index)
          flows(jump.arguments[index], node_of(parameters[index]));
      },
      [&](const Raise& raise) { flows(raise.exception, exceptions_); }, [](const Unreachable&) {});
}

void Flow::visit(const LetRec& group) {
  for (const FunctionId id : group.functions) {
    const Function& function = program_.functions[id];
    const SetId self = node_of(function.self);
    nodes_[find(self)].functions.push_back(id);
    for (std::size_t index = 0; index < function.parameters.size(); ++index)
      flows(function.parameters[index], self, {Role::Parameter, index});
    Sets results;
    for (const ir::Type type : function.results)
      results.push_back(type == ir::Type::Ptr ? part_of(self, {Role::Result, results.size()}) : SetId());
    visit(function.body, results);
  }
}

void Flow::visit_nested(const Statement& statement) {
  if (const auto* branch = boost::get<If>(&statement)) {
    const bool tests_for_null =
        program_.values.as_constant(branch->right) == ir::Constant::zero(ir::Type::Ptr);
    if (!tests_for_null) for_each_operand(statement, [&](ValueId operand) { pin(operand); });
  } else if (const auto* join = boost::get<Join>(&statement)) {
    for (const JoinPoint& point : join->points) label_parameters_[point.label] = &point.parameters;
  } else if (const auto* attempt = boost::get<Try>(&statement)) {
    flows(attempt->exception, exceptions_);
  }
  Sets results;
  for (const ValueId result : results_of(statement)) results.push_back(node_of(result));
  for_each_body(statement, [&](BodyId body) { visit(body, results); });
}

void Flow::visit_call(const ir::Instruction& call) {
  const SetId callee = node_of(call.operands.front());
  const auto arguments = arguments_of(call);
  for (std::size_t index = 0; index < arguments.size(); ++index)
    flows(arguments[index], callee, {Role::Parameter, index});
  for (std::size_t index = 0; index < call.results.size(); ++index)
    flows(call.results[index], callee, {Role::Result, index});
}

void Flow::visit(const ir::Instruction& instruction) {
  const ir::Values& operands = instruction.operands;
  // All the elements of an array count as its first.
  const Part accessed{Role::Field, instruction.access.offset / ir::word_bytes};
  switch (instruction.opcode) {
    case Opcode::ApplyCls: return visit_call(instruction);
    case Opcode::Ld: flows(instruction.result(), node_of(operands[0]), accessed); break;
    case Opcode::St: flows(operands[0], node_of(operands[1]), accessed); break;
    case Opcode::ArrayCopy: unite(node_of(operands[0]), node_of(operands[2])); break;
    case Opcode::Check: flows(operands[2], exceptions_); break;
    case Opcode::TupleAlloc:
      for (std::size_t index = 0; index < operands.size(); ++index)
        flows(operands[index], node_of(instruction.result()), {Role::Field, index});
      break;
    case Opcode::Mov:
    case Opcode::Opaque:
    case Opcode::Select:
      for (const ValueId operand : operands) flows(operand, node_of(instruction.result()));
      break;
    default: break;  // C neither keeps pointers nor moves them.
  }
  for (const ValueId operand : operands) pin(operand);
  for (const ValueId result : instruction.results) pin(result);
}

}  // namespace mincc::closure
