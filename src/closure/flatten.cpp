// Flat closures: what a function captures travels beside it, in registers, and no object is made.
//
//     let rec add(y): yield Add x, y                 let rec add(y, x.2): yield Add x.2, y
//     r = twice(add, 1)                 becomes      r = twice(add, x, 1)
//     let rec twice(f, n): ... f(n) ...              let rec twice(f, slot, n): ... f(n, slot) ...
//
// All the closures of one flow set get the same slots, so this needs a set that is never stored in data, and
// whose functions capture little. A flat closure may capture another, so a pipeline of sequences becomes a
// few numbers. For a function that is only ever called by name, this is lambda lifting. Linear time.
#include "closure/flat_layout.hpp"
#include "closure/passes.hpp"
#include "knormal/walk.hpp"

namespace mincc::closure {
namespace {

using namespace knormal;
using ir::ValueId;

class Flattener {
 public:
  explicit Flattener(Program& program)
      : program_(program),
        flow_(program),
        layouts_(program, flow_),
        parts_(program.values.size()),
        label_sets_(program.label_count) {}

  void run() { rewrite(program_.main, {}); }

 private:
  using Sets = boost::container::small_vector<SetId, 4>;

  ValueId zero(ir::Type type) { return program_.values.constant(ir::Constant::zero(type)); }
  ValueId read(ValueId value) const { return parts_[value].empty() ? value : parts_[value].front(); }

  /// Adds the slots of `value`, which goes to a variable of `set`.
  void add_slots(ValueId value, SetId set, ir::Values& output) {
    const ir::Types* slots = layouts_.slots(set);
    if (!slots || slots->empty()) return;
    if (const ir::Values& parts = parts_[value]; !parts.empty()) {
      output.insert(output.end(), parts.begin() + 1, parts.end());
      return;
    }
    const std::size_t first = output.size();
    for (const ir::Type slot : *slots) output.push_back(zero(slot));
    const FunctionId function = layouts_.function_named(value);
    if (!function) return;  // It is null.
    const std::vector<std::size_t> positions = layouts_.positions(function);
    auto position = positions.begin();
    for (const ValueId part : captured_parts(function)) output[first + *position++] = part;
  }

  ir::Values captured_parts(FunctionId function) {
    ir::Values parts;
    for (const ValueId variable : layouts_.captured(function)) {
      parts.push_back(read(variable));
      add_slots(variable, flow_.set_of(variable), parts);
    }
    return parts;
  }

  ir::Values spread(std::span<const ValueId> values, const Sets& targets) {
    ir::Values output;
    for (std::size_t index = 0; index < values.size(); ++index) {
      output.push_back(read(values[index]));
      add_slots(values[index], targets[index], output);
    }
    return output;
  }

  /// Gives each flat closure among `variables` a variable for each slot. Returns the sets of the originals.
  Sets bind(ir::Values& variables) {
    Sets sets;
    for (const ValueId variable : variables) {
      sets.push_back(flow_.set_of(variable));
      const ir::Types* slots = layouts_.slots(sets.back());
      if (!slots || slots->empty()) continue;
      parts_[variable] = fresh_variables(program_, *slots);
      parts_[variable].insert(parts_[variable].begin(), variable);
    }
    variables = spread({variables.data(), variables.size()}, sets);
    return sets;
  }

  void rewrite(BodyId id, const Sets& yielded) {
    Body& body = program_.bodies[id];
    for (Statement& statement : body.statements) {
      if (auto* call = as_instruction(statement, ir::Opcode::ApplyCls)) {
        rewrite_call(*call);
      } else if (const auto* group = boost::get<LetRec>(&statement)) {
        for (const FunctionId function : group->functions) rewrite_function(function);
      } else {
        for_each_operand(statement, [&](ValueId& operand) { operand = read(operand); });
        if (!boost::get<ir::Instruction>(&statement)) rewrite_nested(statement);
      }
    }
    match(
        body.exit,
        [&](Yield& yield) {
          yield.values = spread({yield.values.data(), yield.values.size()}, yielded);
        },
        [&](Jump& jump) {
          jump.arguments = spread({jump.arguments.data(), jump.arguments.size()}, label_sets_[jump.label]);
        },
        [&](Raise& raise) { raise.exception = read(raise.exception); }, [](Unreachable&) {});
  }

  void rewrite_nested(Statement& statement) {
    if (auto* join = boost::get<Join>(&statement))
      for (JoinPoint& point : join->points) label_sets_[point.label] = bind(point.parameters);
    const Sets results = bind(results_to_change(statement));
    for_each_body(statement, [&](BodyId body) { rewrite(body, results); });
  }

  void rewrite_call(ir::Instruction& call) {
    const ValueId callee = call.operands.front();
    const SetId set = flow_.set_of(callee);
    Sets targets;
    for (const ValueId argument : arguments_of(call)) {
      const bool is_pointer = program_.values.type(argument) == ir::Type::Ptr;
      targets.push_back(is_pointer ? flow_.parameter(set, targets.size()) : SetId());
    }
    ir::Values operands = spread(arguments_of(call), targets);
    add_slots(callee, set, operands);
    operands.insert(operands.begin(), read(callee));
    call.operands = std::move(operands);
    bind(call.results);
  }

  void rewrite_function(FunctionId id) {
    Function& function = program_.functions[id];
    const SetId set = flow_.set_of(function.self);
    Sets results;
    for (const ir::Type type : std::exchange(function.results, {})) {
      results.push_back(type == ir::Type::Ptr ? flow_.result(set, results.size()) : SetId());
      function.results.push_back(type);
      if (const ir::Types* slots = layouts_.slots(results.back()))
        function.results.insert(function.results.end(), slots->begin(), slots->end());
    }
    bind(function.parameters);
    const ir::Types* slots = layouts_.slots(set);
    if (!slots) return rewrite(function.body, results);

    // Inside, what was captured comes from the new parameters.
    const ir::Values own = fresh_variables(program_, *slots);
    function.parameters.insert(function.parameters.end(), own.begin(), own.end());
    const std::vector<ValueId>& captured = layouts_.captured(id);
    const std::vector<std::size_t> positions = layouts_.positions(id);
    auto position = positions.begin();
    std::vector<ir::Values> outside;
    for (const ValueId variable : captured) {
      outside.push_back(parts_[variable]);
      if (parts_[variable].empty()) parts_[variable] = {variable};
      for (ValueId& part : parts_[variable]) part = own[*position++];
      program_.values.set_name(read(variable), program_.values.name(variable));
    }
    rewrite(function.body, results);
    for (std::size_t index = 0; index < captured.size(); ++index) parts_[captured[index]] = outside[index];
  }

  Program& program_;
  const Flow flow_;
  FlatLayouts layouts_;
  /// What now stands for each variable: one value, or a flat closure's code and slots. Empty for no change.
  IdVector<ValueId, ir::Values> parts_;
  IdVector<LabelId, Sets> label_sets_;  ///< of the parameters
};

}  // namespace

void flatten(Program& program) { Flattener(program).run(); }

}  // namespace mincc::closure
