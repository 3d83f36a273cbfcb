// Uncurrying: a function that does next to nothing but return a function is merged with that one.
//
//     let rec scale(n):                            let rec worker(n, x):
//       k = Mul n, n                                 k = Mul n, n
//       let rec by(x): ...            becomes        let rec by(x): ...
//       yield by                                     yield by(x)
//     f = scale(3)                                 let rec f(x): yield worker(3, x)
//
// Each call of the old function becomes a small function that calls the worker, which the simplifier inlines
// where it is called. What the old function did is now done at each of those calls, so it must be cheap and
// have no effects: a function that prepares something before it returns the next stage keeps its stages.
#include <algorithm>

#include "knormal/census.hpp"
#include "knormal/passes.hpp"
#include "knormal/walk.hpp"

namespace mincc::knormal {
namespace {

using ir::Opcode;
using ir::ValueId;

/// The most statements that may be repeated at each call.
constexpr int most_repeated_work = 24;

class Uncurrier {
 public:
  explicit Uncurrier(Program& program)
      : program_(program), census_(take_census(program)), workers_(program.values.size()) {}

  void run() {
    std::vector<Body*> bodies;
    IdSet<ValueId> has_result_called;
    for_each_nested_body(program_, program_.main, [&](Body& body) {
      bodies.push_back(&body);
      for (const Statement& statement : body.statements) {
        const auto* call = as_instruction(statement, Opcode::ApplyCls);
        if (call && call->results.size() == 1 && census_.usage[call->result()].calls > 0)
          has_result_called.insert(call->operands.front());
      }
    });
    bool found = false;
    for (const FunctionId id : census_.functions) {
      Function& function = program_.functions[id];
      if (const Function* returned =
              has_result_called.contains(function.self) ? returned_function(function) : nullptr) {
        split(function, *returned);
        found = true;
      }
    }
    if (found) std::ranges::for_each(bodies, [&](Body* body) { redirect(*body); });
  }

 private:
  struct Worker {
    FunctionId function;
    Function returned;  ///< a model of the functions that the old one returned
  };

  /// One of the functions that `function` may return, if it is fit for uncurrying.
  const Function* returned_function(const Function& function) const {
    int budget = most_repeated_work;
    if (function.inlining == ir::Inlining::Never || !is_cheap(function.body, budget)) return nullptr;
    const Function* returned = nullptr;
    for_each_tail_body(program_, function.body, [&](const Body& body) {
      const auto* yield = boost::get<Yield>(&body.exit);
      if (yield && census_.function[yield->values.front()])
        returned = &program_.functions[census_.function[yield->values.front()]];
    });
    return returned;
  }

  bool is_cheap(BodyId id, int& budget) const {
    const Body& body = program_.bodies[id];
    return yields(body) && std::ranges::all_of(body.statements, [&](const Statement& statement) {
             if (boost::get<LetRec>(&statement)) return true;
             bool cheap = --budget >= 0 && !boost::get<Join>(&statement) && !boost::get<Try>(&statement);
             for_each_body(statement, [&](BodyId inner) { cheap = cheap && is_cheap(inner, budget); });
             const auto* instruction = boost::get<ir::Instruction>(&statement);
             return cheap && (!instruction || can_be_repeated(*instruction));
           });
  }

  static bool can_be_repeated(const ir::Instruction& instruction) {
    const ir::Effects effects = ir::effects(instruction);
    return !effects.observable() && !effects.reads && !ir::is_call(instruction.opcode) &&
           instruction.opcode != Opcode::ArrayAlloc &&
           instruction.shape.mutability == ir::Mutability::Immutable;
  }

  void split(Function& function, const Function& returned) {
    const FunctionId id = program_.functions.add(function);
    workers_[function.self] = &made_.emplace_back(Worker{id, returned});
    Function& worker = program_.functions[id];
    const ir::Values arguments = fresh_copies(program_, returned.parameters);
    worker.self = fresh_copies(program_, {function.self}).front();
    worker.parameters.insert(worker.parameters.end(), arguments.begin(), arguments.end());
    worker.results = returned.results;
    call_results(worker.body, arguments, returned);

    function.parameters = fresh_copies(program_, function.parameters);
    const ValueId closure = program_.values.variable(ir::Type::Ptr);
    const LetRec partial = apply_partially(*workers_[function.self], closure, function.parameters);
    function.body = program_.bodies.add({{partial}, Yield{{closure}}});
  }

  /// Makes a body that yields a function call it instead, in each branch, where it is known.
  void call_results(BodyId id, const ir::Values& arguments, const Function& returned) {
    Body& body = program_.bodies[id];
    const ir::Values results = fresh_variables(program_, returned.results);
    if (ends_in_branches(body)) {
      for_each_body(body.statements.back(), [&](BodyId inner) { call_results(inner, arguments, returned); });
      results_to_change(body.statements.back()) = results;
    } else {
      const ValueId function = boost::get<Yield>(body.exit).values.front();
      body.statements.emplace_back(make_call(results, function, arguments, returned.location));
    }
    body.exit = Yield{results};
  }

  /// Binds `closure` to a function that calls the worker with `arguments` and its own.
  LetRec apply_partially(const Worker& worker, ValueId closure, ir::Values arguments) {
    Function partial = worker.returned;
    partial.self = closure;
    partial.parameters = fresh_copies(program_, partial.parameters);
    partial.inlining = ir::Inlining::Default;
    arguments.insert(arguments.end(), partial.parameters.begin(), partial.parameters.end());
    partial.body = program_.bodies.add(tail_call(program_, program_.functions[worker.function], arguments));
    return {{program_.functions.add(std::move(partial))}};
  }

  const Worker* worker_of(ValueId function) const {
    return function.index < workers_.size() ? workers_[function] : nullptr;
  }

  void redirect(Body& body) {
    for (Statement& statement : body.statements) {
      if (auto* group = boost::get<LetRec>(&statement)) {
        for (const FunctionId id : std::vector(group->functions))
          if (const Worker* worker = worker_of(program_.functions[id].self))
            group->functions.push_back(worker->function);
      } else if (const auto* call = as_instruction(statement, Opcode::ApplyCls)) {
        const Worker* worker = worker_of(call->operands.front());
        if (worker)
          statement = apply_partially(*worker, call->result(),
                                      {arguments_of(*call).begin(), arguments_of(*call).end()});
      }
    }
  }

  Program& program_;
  const Census census_;
  std::deque<Worker> made_;
  IdVector<ValueId, const Worker*> workers_;
};

}  // namespace

void uncurry(Program& program) { Uncurrier(program).run(); }

}  // namespace mincc::knormal
