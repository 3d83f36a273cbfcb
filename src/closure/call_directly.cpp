// A call through a closure that can reach only a few functions becomes direct calls, which can be inlined.
//
//     r = ApplyCls k(x)        becomes        r = if Equal (Ld [k]), @f: yield ApplyDir @f(x, k)
//                                                 else: yield ApplyDir @g(x, k)
//
// It takes two steps. Flow analysis needs to see what functions capture, so `find_call_targets` runs before
// closure conversion and leaves its findings in the tree. `call_directly` runs after it, when every function
// can be named anywhere.
#include "closure/flow.hpp"
#include "closure/passes.hpp"
#include "knormal/walk.hpp"

namespace mincc::closure {
namespace {

using namespace knormal;
using ir::Opcode;
using ir::ValueId;

constexpr std::size_t most_targets = 3;

class CallRewriter {
 public:
  explicit CallRewriter(Program& program)
      : program_(program), targets_(program.alias_count), static_closures_(program.symbols.size()) {
    for (const FunctionId id : program.definitions)
      targets_[program.functions[id].call_class].push_back(&program.functions[id]);
    for (const ir::SymbolId symbol : program.symbols.ids()) {
      const auto* tuple = boost::get<ir::StaticTuple>(&program.symbols[symbol].contents);
      if (tuple && tuple->fields.size() == 1 && tuple->fields.front().symbol)
        static_closures_[tuple->fields.front().symbol] = symbol;
    }
  }

  void rewrite(BodyId id) {
    for (Statement& statement : program_.bodies[id].statements) {
      for_each_body(statement, [&](BodyId inner) { rewrite(inner); });
      auto* call = as_instruction(statement, Opcode::ApplyCls);
      if (!call || call->access.alias == ir::immutable) continue;
      std::vector<const Function*> targets = targets_[std::exchange(call->access.alias, ir::immutable)];
      // The constructors of a variant share fields, so functions of different types can be in one set.
      std::erase_if(targets, [&](const Function* target) {
        return !fits(program_, direct_call(*call, *target), *target);
      });
      if (!targets.empty()) statement = dispatch(*call, targets);
    }
  }

 private:
  ValueId address(ir::SymbolId symbol) { return program_.values.constant(ir::Constant::address(symbol)); }

  ir::Instruction direct_call(ir::Instruction call, const Function& target) {
    call.opcode = Opcode::ApplyDir;
    const ValueId closure = std::exchange(call.operands.front(), address(target.symbol));
    if (!static_closures_[target.symbol]) call.operands.push_back(closure);
    return call;
  }

  Statement dispatch(const ir::Instruction& call, std::span<const Function*> targets) {
    const Function& first = *targets.front();
    if (targets.size() == 1) return direct_call(call, first);
    const auto branch = [&](std::span<const Function*> some) {
      ir::Instruction copy = call;
      copy.results = fresh_copies(program_, call.results);
      return program_.bodies.add({{dispatch(copy, some)}, Yield{copy.results}});
    };
    If test{call.results, ir::Condition::Equal,     call.operands.front(),
            {},           branch(targets.first(1)), branch(targets.subspan(1)),
            call.location};
    if (const ir::SymbolId closure = static_closures_[first.symbol]) {
      test.right = address(closure);
      return test;
    }
    const ValueId code = program_.values.variable(ir::Type::Ptr, Name("code"));
    test.results = fresh_copies(program_, call.results);
    test.left = code;
    test.right = address(first.symbol);
    const Body body{{load_field(code, call.operands.front(), 0), test}, Yield{test.results}};
    return Join{call.results, program_.bodies.add(body), {}};
  }

  Program& program_;
  IdVector<ir::AliasClass, std::vector<const Function*>> targets_;
  IdVector<ir::SymbolId, ir::SymbolId> static_closures_;  ///< by the symbol of their code
};

}  // namespace

void find_call_targets(Program& program) {
  const Flow flow(program);
  IdVector<SetId, ir::AliasClass> classes(flow.size());
  for_each_nested_body(program, program.main, [&](Body& body) {
    for (Statement& statement : body.statements) {
      auto* call = as_instruction(statement, Opcode::ApplyCls);
      const SetId set = call ? flow.set_of(call->operands.front()) : SetId();
      if (!set || flow[set].functions.size() > most_targets) continue;
      if (!classes[set]) classes[set] = program.new_alias_class();
      call->access.alias = classes[set];
      for (const FunctionId id : flow[set].functions) program.functions[id].call_class = classes[set];
    }
  });
}

void call_directly(Program& program) {
  CallRewriter rewriter(program);
  rewriter.rewrite(program.main);
  for (const FunctionId id : program.definitions) rewriter.rewrite(program.functions[id].body);
}

}  // namespace mincc::closure
