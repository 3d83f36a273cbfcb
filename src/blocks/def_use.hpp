// Def-use chains: where each value is defined, and where it is used. Each is built in one or two sweeps, and
// holds until instructions are added, removed or moved.
#pragma once

#include <span>

#include "blocks/function.hpp"

namespace mincc::blocks {

/// A place in a function.
struct Site {
  Label block;
  /// A Phi or an instruction of the body. Null for a use by the exit, and for the definition of a parameter
  /// or of a caught exception.
  const ir::Instruction* instruction = nullptr;
};

class Definitions {
 public:
  explicit Definitions(const Function& function);

  /// None for a constant, and for a value that is newer than this table.
  Label block(ir::ValueId value) const { return site(value).block; }
  const ir::Instruction* instruction(ir::ValueId value) const { return site(value).instruction; }
  /// The instruction that defines `value` if it has this opcode, or else null.
  const ir::Instruction* made_by(ir::Opcode opcode, ir::ValueId value) const {
    const ir::Instruction* found = instruction(value);
    return found && found->opcode == opcode ? found : nullptr;
  }

 private:
  Site site(ir::ValueId value) const { return value.index < sites_.size() ? sites_[value] : Site(); }
  IdVector<ir::ValueId, Site> sites_;
};

struct Use {
  Label block;
  std::uint32_t operand = 0;                     ///< which of the user's operands it is
  const ir::Instruction* instruction = nullptr;  ///< null for the exit

  bool is_phi() const { return instruction && instruction->opcode == ir::Opcode::Phi; }
  /// Where the value must be at hand: for a Phi, that is the predecessor.
  Label needed_in(const Function& function) const {
    return is_phi() ? function[block].predecessors[operand] : block;
  }
};

class Uses {
 public:
  explicit Uses(const Function& function);

  /// In the order of the function's text.
  std::span<const Use> operator[](ir::ValueId value) const {
    return {uses_.data() + starts_[value.index], uses_.data() + starts_[value.index + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Use> uses_;
};

}  // namespace mincc::blocks
