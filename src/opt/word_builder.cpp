#include "opt/word_builder.hpp"

#include "ir/fold.hpp"

namespace mincc::opt {

ir::ValueId WordBuilder::apply(ir::Opcode opcode, ir::Values operands) {
  if (ir::is_commutative(opcode) && values_.is_constant(operands[0])) std::swap(operands[0], operands[1]);
  if (opcode == ir::Opcode::Mul && values_.is_constant(operands[1])) {
    const std::uint64_t factor = values_.as_constant(operands[1])->bits;
    if (std::has_single_bit(factor)) return apply(ir::Opcode::SLL, operands[0], std::countr_zero(factor));
  }
  ir::Instruction instruction{.opcode = opcode,
                              .results = {values_.variable(ir::Type::Word)},
                              .operands = std::move(operands),
                              .location = location};
  if (const ir::ValueId known = ir::fold(instruction, values_, {})) return known;
  body_.push_back(std::move(instruction));
  return body_.back().result();
}

ir::ValueId WordBuilder::point_into(ir::ValueId object, ir::ValueId offset) {
  const ir::ValueId address = values_.variable(ir::Type::Word);
  body_.push_back(
      {.opcode = ir::Opcode::Add, .results = {address}, .operands = {object, offset}, .location = location});
  return address;
}

}  // namespace mincc::opt
