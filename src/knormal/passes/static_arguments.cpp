// Static arguments: a recursive function that always passes itself the same function becomes a plain function
// around a recursive one that captures it.
//
//     let rec map(f, l):                      let rec map(f, l):
//       ... f(x) ... map(f, rest)    becomes    let rec go(l): ... f(x) ... go(rest)
//                                               yield go(l)
//
// The simplifier can inline the new `map`, which clones the loop for each known `f`. Where it does not,
// closure conversion makes `f` an argument of `go` again. Linear time.
#include <algorithm>

#include "knormal/passes.hpp"
#include "knormal/walk.hpp"

namespace mincc::knormal {
namespace {

using ir::ValueId;

class Binder {
 public:
  explicit Binder(Program& program) : program_(program), functions_(program.values.size()) {}

  void visit(BodyId id) {
    Body& body = program_.bodies[id];
    const auto escape = [&](ValueId value) {
      if (functions_[value] && functions_[value]->is_open) functions_[value]->escapes = true;
    };
    for (Statement& statement : body.statements) {
      if (auto* call = as_instruction(statement, ir::Opcode::ApplyCls)) {
        note(*call);
        std::ranges::for_each(arguments_of(*call), escape);
      } else if (const auto* group = boost::get<LetRec>(&statement)) {
        for (const FunctionId function : group->functions) visit(program_.functions[function]);
      } else {
        for_each_operand(statement, escape);
        for_each_body(statement, [&](BodyId inner) { visit(inner); });
      }
    }
    for_each_exit_operand(body.exit, escape);
  }

 private:
  /// How a function uses itself.
  struct Recursion {
    const Function* function;
    std::vector<ir::Instruction*> calls;
    bool is_open = true;  ///< the walk is inside it
    bool escapes = false;
  };

  void note(ir::Instruction& call) {
    called_.insert(call.operands.front());
    Recursion* callee = functions_[call.operands.front()];
    if (!callee) return;
    if (callee->is_open) callee->calls.push_back(&call);
    for (std::size_t index = 0; index < callee->function->parameters.size(); ++index)
      if (called_.contains(callee->function->parameters[index])) called_.insert(arguments_of(call)[index]);
  }

  void visit(Function& function) {
    Recursion& recursion = recursions_.emplace_back(Recursion{&function});
    functions_[function.self] = &recursion;
    visit(function.body);
    recursion.is_open = false;
    if (recursion.calls.empty() || recursion.escapes || function.inlining == ir::Inlining::Never) return;

    std::vector<bool> is_static;
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
      const ValueId parameter = function.parameters[index];
      const auto passes_it_on = [&](const ir::Instruction* call) {
        return arguments_of(*call)[index] == parameter;
      };
      is_static.push_back(called_.contains(parameter) && std::ranges::all_of(recursion.calls, passes_it_on));
    }
    if (std::ranges::count(is_static, true) > 0) split(function, recursion, is_static);
  }

  void split(Function& outer, const Recursion& recursion, const std::vector<bool>& is_static) {
    const auto varying = [&](std::span<const ValueId> values) {
      ir::Values kept;
      for (std::size_t index = 0; index < values.size(); ++index)
        if (!is_static[index]) kept.push_back(values[index]);
      return kept;
    };
    const std::span parameters(outer.parameters.data(), outer.parameters.size());
    const FunctionId id = program_.functions.add(outer);
    Function& inner = program_.functions[id];
    inner.self = fresh_copies(program_, {outer.self}).front();
    inner.parameters = varying(parameters);
    inner.inlining = ir::Inlining::Default;
    for (ir::Instruction* call : recursion.calls)
      *call = make_call(call->results, inner.self, varying(arguments_of(*call)), call->location);

    for (std::size_t index = 0; index < parameters.size(); ++index) {
      if (is_static[index]) continue;
      const bool was_called = called_.contains(parameters[index]);
      parameters[index] = fresh_copies(program_, {parameters[index]}).front();
      if (was_called) called_.insert(parameters[index]);
    }
    Body body = tail_call(program_, inner, varying(parameters));
    body.statements.insert(body.statements.begin(), LetRec{{id}});
    outer.body = program_.bodies.add(std::move(body));
  }

  Program& program_;
  std::deque<Recursion> recursions_;
  IdVector<ValueId, Recursion*> functions_;
  IdSet<ValueId> called_;  ///< directly, or by a function that it is passed to
};

}  // namespace

void bind_static_arguments(Program& program) { Binder(program).visit(program.main); }

}  // namespace mincc::knormal
