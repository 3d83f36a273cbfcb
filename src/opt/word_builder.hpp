// Appends arithmetic on Words to a block, for the passes that replace one instruction by several.
#pragma once

#include "ir/instruction.hpp"

namespace mincc::opt {

class WordBuilder {
 public:
  WordBuilder(ir::ValueTable& values, std::vector<ir::Instruction>& body) : values_(values), body_(body) {}

  /// Given to what is appended.
  Location location;

  ir::ValueId constant(std::int64_t n) { return values_.constant(ir::Constant::word(n)); }
  /// Appends nothing if the result is a constant or an operand, and multiplies by shifting where it can.
  ir::ValueId apply(ir::Opcode opcode, ir::Values operands);
  ir::ValueId apply(ir::Opcode opcode, ir::ValueId left, ir::ValueId right) {
    return apply(opcode, {left, right});
  }
  ir::ValueId apply(ir::Opcode opcode, ir::ValueId left, std::int64_t right) {
    return apply(opcode, left, constant(right));
  }
  /// The Word `offset` bytes after `object`. It must die before anything can collect.
  ir::ValueId point_into(ir::ValueId object, ir::ValueId offset);

 private:
  ir::ValueTable& values_;
  std::vector<ir::Instruction>& body_;
};

}  // namespace mincc::opt
