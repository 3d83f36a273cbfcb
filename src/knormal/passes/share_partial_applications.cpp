// Partial applications of one function, which each have code of their own, come to share it.
//
//     let rec s(): yield range(1, n)                   let rec partial(a, b):
//     let rec t(): yield range(i, n)      becomes        let rec rest(): yield range(a, b)
//                                                        yield rest
//                                                      s = partial(1, n);  t = partial(i, n)
//
// A call that can reach either then has a single target. This undoes inlining, so it comes after the last
// round of the simplifier. Linear time.
#include <algorithm>
#include <map>

#include "knormal/census.hpp"
#include "knormal/passes.hpp"
#include "knormal/walk.hpp"

namespace mincc::knormal {
namespace {

using ir::ValueId;

/// A LetRec of one function, which only passes `held` and its own parameters to `callee`.
struct Partial {
  Statement* statement;
  const Function* function;
  ValueId callee;
  ir::Values held;
};

std::optional<Partial> as_partial(const Program& program, Statement& statement) {
  const auto* group = boost::get<LetRec>(&statement);
  if (!group || group->functions.size() != 1 || group->functions.front() == program.uncaught) return {};
  const Function& function = program.functions[group->functions.front()];
  const Body& body = program.bodies[function.body];
  if (body.statements.size() != 1 || !is_tail(body, body.statements.front())) return {};
  const auto* call = as_instruction(body.statements.front(), ir::Opcode::ApplyCls);
  const ir::Values& parameters = function.parameters;
  if (!call || arguments_of(*call).size() <= parameters.size() ||
      !std::ranges::equal(arguments_of(*call).last(parameters.size()), parameters))
    return {};

  const auto outer = std::span(call->operands.data(), call->operands.size() - parameters.size());
  const auto is_own = [&](ValueId value) {
    return value == function.self || std::ranges::count(parameters, value) > 0;
  };
  const auto is_constant = [&](ValueId value) { return program.values.is_constant(value); };
  // With nothing but constants to hold, the closure may well be static.
  if (std::ranges::any_of(outer, is_own) || std::ranges::all_of(outer.subspan(1), is_constant)) return {};
  return Partial{&statement, &function, outer.front(), {outer.begin() + 1, outer.end()}};
}

/// The function that makes closures like that of `model`, from what they hold.
FunctionId add_maker(Program& program, const Partial& model, const Function& callee) {
  Function rest = *model.function, maker = *model.function;
  maker.self = program.values.variable(ir::Type::Ptr, Name("partial"));
  maker.parameters = fresh_copies(program, model.held);
  maker.results = {ir::Type::Ptr};

  rest.self = fresh_copies(program, {callee.self}).front();
  rest.parameters = fresh_copies(program, rest.parameters);
  ir::Values arguments = maker.parameters;
  arguments.insert(arguments.end(), rest.parameters.begin(), rest.parameters.end());
  rest.body = program.bodies.add(tail_call(program, callee, arguments));
  maker.body = program.bodies.add({{LetRec{{program.functions.add(rest)}}}, Yield{{rest.self}}});
  return program.functions.add(maker);
}

}  // namespace

void share_partial_applications(Program& program) {
  struct Home {
    LetRec* group = nullptr;
    FunctionId function;
  };
  IdVector<ValueId, Home> homes(program.values.size());
  std::map<std::pair<ValueId, std::size_t>, std::vector<Partial>> alike;
  for_each_nested_body(program, program.main, [&](Body& body) {
    for (Statement& statement : body.statements) {
      if (const auto partial = as_partial(program, statement))
        alike[{partial->callee, partial->held.size()}].push_back(*partial);
      else if (auto* group = boost::get<LetRec>(&statement))
        for (const FunctionId id : group->functions) homes[program.functions[id].self] = {group, id};
    }
  });
  for (const auto& [key, partials] : alike) {
    const Home home = homes[key.first];
    if (!home.group || partials.size() < 2) continue;
    const FunctionId maker = add_maker(program, partials.front(), program.functions[home.function]);
    home.group->functions.push_back(maker);
    for (const Partial& partial : partials)
      *partial.statement = make_call({partial.function->self}, program.functions[maker].self, partial.held,
                                     partial.function->location);
  }
}

}  // namespace mincc::knormal
