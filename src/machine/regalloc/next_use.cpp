#include "machine/regalloc/next_use.hpp"

#include <utility>

#include "blocks/edit.hpp"

namespace mincc::machine {
namespace {

constexpr float unlikely_share = 0.05F;

class NextUseNextUseAnalysis {
 public:
  NextUseNextUseAnalysis(Code& code, const Liveness& liveness, const blocks::Loops& loops,
                         RegisterSet allocatable)
      : code_(code), liveness_(liveness), loops_(loops), allocatable_(allocatable) {}

  /// The first sweep sees nothing across back edges, and the second sees one turn ahead, which is enough.
  NextUses run() {
    for (const Label label : code_.labels()) at_entry_[label].assign(liveness_.in[label].size(), never - 1);
    for (int sweeps = blocks::has_cycle(code_.function) ? 2 : 1; sweeps > 0; --sweeps)
      for (const Label label : postorder(code_)) visit(label);
    return std::move(at_entry_);
  }

 private:
  Distance edge_length(Label from, Label to) const {
    const blocks::LoopId loop = loops_.innermost(from);
    if (loop && !loops_.contains(loop, to)) return past_loop;
    return code_[to].frequency < unlikely_share * code_[from].frequency ? past_unlikely_edge : 0;
  }

  void shorten(ValueId value, Distance distance) { next_[value] = std::min(next_[value], distance); }

  void look_past_exit(Label label, Distance end) {
    for (const Label successor : code_.function[label].exit.targets) {
      const Distance start = farther(end, edge_length(label, successor));
      const std::vector<ValueId>& live = liveness_.in[successor];
      for (std::size_t index = 0; index < live.size(); ++index)
        shorten(live[index], farther(start, at_entry_[successor][index]));
      if (code_[successor].phis.empty()) continue;
      // A Phi's operand is needed in a register no sooner than its result is.
      const ir::Values arguments = blocks::phi_arguments(code_.function[successor], label);
      for (std::size_t index = 0; index < arguments.size(); ++index)
        if (!code_.is_constant(arguments[index]))
          shorten(arguments[index], farther(start, code_[successor].phis[index].next_use));
    }
  }

  void visit(Label label) {
    Block& block = code_[label];
    positions_.assign(1, 0);
    for (const Instruction& instruction : block.instructions)
      positions_.push_back(farther(positions_.back(), length(instruction, allocatable_)));
    look_past_exit(label, positions_.back());

    for (std::size_t index = block.instructions.size(); index-- > 0;) {
      Instruction& instruction = block.instructions[index];
      for (Operand& operand : instruction.operands) operand.next_use = next_[operand.value];
      for (const Operand& operand : instruction.operands)
        if (operand.is_use() && (!code_.is_constant(operand.value) || wants_register(instruction, operand)))
          next_[operand.value] = positions_[index];
    }
    for (Operand& phi : block.phis) phi.next_use = std::exchange(next_[phi.value], never);
    const std::vector<ValueId>& live = liveness_.in[label];
    for (std::size_t index = 0; index < live.size(); ++index)
      at_entry_[label][index] = std::exchange(next_[live[index]], never);
    for (const Instruction& instruction : block.instructions)
      for (const Operand& operand : instruction.operands) next_[operand.value] = never;
  }

  Code& code_;
  const Liveness& liveness_;
  const blocks::Loops& loops_;
  const RegisterSet allocatable_;
  NextUses at_entry_{code_.blocks.size()};
  IdVector<ValueId, Distance> next_{code_.value_count(), never};  ///< all `never` between blocks
  std::vector<Distance> positions_;
};

}  // namespace

NextUses compute_next_uses(Code& code, const Liveness& liveness, const blocks::Loops& loops,
                           RegisterSet allocatable) {
  return NextUseNextUseAnalysis(code, liveness, loops, allocatable).run();
}

}  // namespace mincc::machine
