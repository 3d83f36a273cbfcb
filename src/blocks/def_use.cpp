#include "blocks/def_use.hpp"

#include <numeric>

namespace mincc::blocks {

Definitions::Definitions(const Function& function) : sites_(function.values.size()) {
  for (const ir::ValueId parameter : function.parameters) sites_[parameter] = {entry};
  for (const Label label : function.labels()) {
    const Block& block = function[label];
    if (block.caught) sites_[block.caught] = {label};
    for (const ir::Instruction& phi : block.phis) sites_[phi.result()] = {label, &phi};
    for (const ir::Instruction& instruction : block.body)
      for (const ir::ValueId result : instruction.results) sites_[result] = {label, &instruction};
  }
}

// A counting sort by value. Counts are kept two places on, so that filling in the uses moves each start
// to where it belongs.
Uses::Uses(const Function& function) : starts_(function.values.size() + 2) {
  for (const Block& block : function.blocks)
    for_each_operand(block, [&](ir::ValueId operand) { ++starts_[operand.index + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  uses_.resize(starts_.back());

  for (const Label label : function.labels()) {
    const auto record = [&](const ir::Values& operands, const ir::Instruction* user) {
      for (std::uint32_t index = 0; index < operands.size(); ++index)
        uses_[starts_[operands[index].index + 1]++] = {label, index, user};
    };
    for (const ir::Instruction& phi : function[label].phis) record(phi.operands, &phi);
    for (const ir::Instruction& instruction : function[label].body)
      record(instruction.operands, &instruction);
    record(function[label].exit.operands, nullptr);
  }
}

}  // namespace mincc::blocks
