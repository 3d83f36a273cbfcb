#include "knormal/census.hpp"

#include "knormal/walk.hpp"

namespace mincc::knormal {

Census take_census(const Program& program) {
  Census census{IdVector<ir::ValueId, Usage>(program.values.size()),
                IdVector<ir::ValueId, FunctionId>(program.values.size())};
  const auto use = [&](ir::ValueId value) { ++census.usage[value].uses; };
  for_each_nested_body(program, program.main, [&](const Body& body) {
    census.size += body.statements.size();
    for (const Statement& statement : body.statements) {
      for_each_operand(statement, use);
      if (const auto* call = as_instruction(statement, ir::Opcode::ApplyCls)) {
        ++census.usage[call->operands.front()].calls;
      } else if (const auto* group = boost::get<LetRec>(&statement)) {
        for (const FunctionId id : group->functions) census.function[program.functions[id].self] = id;
        census.functions.insert(census.functions.end(), group->functions.begin(), group->functions.end());
      }
    }
    for_each_exit_operand(body.exit, use);
  });
  if (program.uncaught) use(program.functions[program.uncaught].self);
  return census;
}

}  // namespace mincc::knormal
