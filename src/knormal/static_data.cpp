#include "knormal/static_data.hpp"

#include <algorithm>

namespace mincc::knormal {

ir::ValueId make_constant_object(Program& program, const ir::Instruction& instruction) {
  const auto is_constant = [&](ir::ValueId field) { return program.values.is_constant(field); };
  if (instruction.opcode != ir::Opcode::TupleAlloc ||
      instruction.shape.mutability != ir::Mutability::Immutable ||
      !std::ranges::all_of(instruction.operands, is_constant))
    return {};
  return add_static(program, instruction.result(), static_tuple(instruction, program.values));
}

ir::ValueId add_static(Program& program, ir::ValueId variable, decltype(ir::Symbol::contents) contents) {
  const ir::SymbolId symbol = program.symbols.add({program.values.name(variable), std::move(contents)});
  return program.values.constant(ir::Constant::address(symbol));
}

ir::StaticTuple static_tuple(const ir::Instruction& allocation, const ir::ValueTable& values) {
  ir::StaticTuple tuple{allocation.shape};
  for (const ir::ValueId field : allocation.operands)
    tuple.fields.push_back(values.as_constant(field).value_or(ir::Constant::zero(values.type(field))));
  return tuple;
}

}  // namespace mincc::knormal
