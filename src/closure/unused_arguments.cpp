// Removes the parameters and results that nothing needs, with the code that only computes them.
//
//     function @last(l, x, y): ... yield @last(rest, a, b) ... yield x, y         function @last(l, x): ...
//     p, q = ApplyDir @last(l, 0, 0);  yield p                        becomes     p = ApplyDir @last(l, 0)
//
// Flat data leaves many: the fields of a record that a function ignores, or the code of a flat closure whose
// calls have all become direct. It marks what is needed, from the effects backwards, so a value that is only
// passed round a recursion goes too. A function whose address is taken keeps its signature. Linear time.
#include <algorithm>

#include "closure/passes.hpp"
#include "knormal/walk.hpp"

namespace mincc::closure {
namespace {

using namespace knormal;
using ir::ValueId;

ir::Values copy_of(std::span<const ValueId> values) { return {values.begin(), values.end()}; }

class Remover {
 public:
  explicit Remover(Program& program)
      : program_(program), signatures_(program.symbols.size()), label_parameters_(program.label_count) {
    for (const FunctionId id : program.definitions) {
      const Function& function = program.functions[id];
      signatures_[function.symbol] = {function.parameters, fresh_variables(program, function.results)};
    }
    first_edge_ = decltype(first_edge_)(program.values.size());
  }

  void run() {
    if (program_.uncaught) take_address(program_.functions[program_.uncaught].symbol);
    scan(program_.main, {});
    for (const FunctionId id : program_.definitions)
      scan(program_.functions[id].body, signatures_[program_.functions[id].symbol].results);
    propagate();

    sweep(program_.main, {});
    for (const FunctionId id : program_.definitions) sweep(program_.functions[id]);
  }

 private:
  /// The results are variables that stand for whatever the function returns.
  struct Signature {
    ir::Values parameters, results;
  };
  using EdgeId = Id<struct EdgeTag>;
  struct Edge {
    ValueId needs;
    EdgeId next;
  };

  // ---- Finding what is needed.

  void need(ValueId value) {
    if (needed_.insert(value)) pending_.push_back(value);
  }

  void depend(ValueId user, ValueId used) { first_edge_[user] = edges_.add({used, first_edge_[user]}); }

  void depend(const ir::Values& users, const ir::Values& used) {
    for (std::size_t index = 0; index < users.size(); ++index) depend(users[index], used[index]);
  }

  void take_address(ir::SymbolId symbol) {
    for (const ValueId parameter : signatures_[symbol].parameters) need(parameter);
    for (const ValueId result : signatures_[symbol].results) need(result);
    if (const auto* tuple = boost::get<ir::StaticTuple>(&program_.symbols[symbol].contents))
      for (const ir::Constant& field : tuple->fields)
        if (field.symbol) need(program_.values.constant(field));
  }

  const Signature* callee_of(const ir::Instruction& call) const {
    if (call.opcode != ir::Opcode::ApplyDir) return nullptr;
    return &signatures_[program_.values.as_constant(call.operands.front())->symbol];
  }

  void scan(BodyId id, const ir::Values& yielded) {
    const Body& body = program_.bodies[id];
    for (const Statement& statement : body.statements) {
      // A tail call stays one only if its function returns just what it does.
      if (is_tail(body, statement) && passes_results_on(statement)) depend(results_of(statement), yielded);
      if (const auto* instruction = boost::get<ir::Instruction>(&statement)) {
        scan(*instruction);
        continue;
      }
      if (const auto* join = boost::get<Join>(&statement))
        for (const JoinPoint& point : join->points) label_parameters_[point.label] = point.parameters;
      for_each_operand(statement, [&](ValueId operand) { need(operand); });
      for_each_body(statement, [&](BodyId inner) { scan(inner, results_of(statement)); });
    }
    match(
        body.exit, [&](const Yield& yield) { depend(yielded, yield.values); },
        [&](const Jump& jump) { depend(label_parameters_[jump.label], jump.arguments); },
        [&](const Raise& raise) { need(raise.exception); }, [](const Unreachable&) {});
  }

  static bool passes_results_on(const Statement& statement) {
    const auto* instruction = boost::get<ir::Instruction>(&statement);
    return !instruction || ir::is_call(instruction->opcode);
  }

  void scan(const ir::Instruction& instruction) {
    if (const Signature* callee = callee_of(instruction)) {
      depend(callee->parameters, copy_of(arguments_of(instruction)));
      depend(instruction.results, callee->results);
      depend(callee->results, instruction.results);
    } else if (ir::effects(instruction).observable() || instruction.results.empty()) {
      for (const ValueId operand : instruction.operands) need(operand);
      for (const ValueId result : instruction.results) need(result);
    } else {
      for (const ValueId operand : instruction.operands) depend(instruction.result(), operand);
    }
  }

  void propagate() {
    while (!pending_.empty()) {
      const ValueId value = pending_.back();
      pending_.pop_back();
      const auto constant = program_.values.as_constant(value);
      if (constant && constant->symbol) take_address(constant->symbol);
      for (EdgeId edge = first_edge_.grown(value); edge; edge = edges_[edge].next) need(edges_[edge].needs);
    }
  }

  // ---- Removing the rest.

  /// Those of `values` that go to a needed variable among `targets`.
  ir::Values kept(const ir::Values& values, const ir::Values& targets) const {
    ir::Values output;
    for (std::size_t index = 0; index < targets.size(); ++index)
      if (needed_.contains(targets[index])) output.push_back(values[index]);
    return output;
  }

  void sweep(Function& function) {
    const Signature& signature = signatures_[function.symbol];
    sweep(function.body, signature.results);
    function.parameters = kept(signature.parameters, signature.parameters);
    function.results.clear();
    for (const ValueId result : kept(signature.results, signature.results))
      function.results.push_back(program_.values.type(result));
  }

  void sweep(BodyId id, const ir::Values& yielded) {
    Body& body = program_.bodies[id];
    std::erase_if(body.statements, [&](const Statement& statement) { return is_dead(statement); });
    for (Statement& statement : body.statements) {
      ir::Values& results = results_to_change(statement);
      for_each_body(statement, [&](BodyId inner) { sweep(inner, results); });
      results = kept(results, results);
      if (auto* join = boost::get<Join>(&statement)) {
        for (JoinPoint& point : join->points) point.parameters = kept(point.parameters, point.parameters);
      } else if (auto* call = as_instruction(statement, ir::Opcode::ApplyDir)) {
        const ir::Values arguments = kept(copy_of(arguments_of(*call)), callee_of(*call)->parameters);
        call->operands.resize(1);
        call->operands.insert(call->operands.end(), arguments.begin(), arguments.end());
      }
    }
    if (auto* yield = boost::get<Yield>(&body.exit)) yield->values = kept(yield->values, yielded);
    if (auto* jump = boost::get<Jump>(&body.exit))
      jump->arguments = kept(jump->arguments, label_parameters_[jump->label]);
  }

  bool is_dead(const Statement& statement) const {
    const auto* instruction = boost::get<ir::Instruction>(&statement);
    return instruction && !callee_of(*instruction) && !instruction->results.empty() &&
           !needed_.contains(instruction->result());
  }

  Program& program_;
  IdVector<ir::SymbolId, Signature> signatures_;
  IdVector<LabelId, ir::Values> label_parameters_;
  IdVector<EdgeId, Edge> edges_;
  IdVector<ValueId, EdgeId> first_edge_;  ///< of the list of values that are needed if this one is
  IdSet<ValueId> needed_;
  std::vector<ValueId> pending_;
};

}  // namespace

void remove_unused_arguments(Program& program) { Remover(program).run(); }

}  // namespace mincc::closure
