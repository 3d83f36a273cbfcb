// Sparse liveness for SSA form, one value at a time: from each use, walk up the graph to the definition.
// There is no iteration to a fixed point, and the cost is the size of the answer.
#include "machine/regalloc/liveness.hpp"

namespace mincc::machine {
namespace {

/// A constant is live from the entry, so following all of them would take quadratic time.
constexpr std::size_t most_live_constants = 48;

struct Use {
  ValueId value;
  Label block;
  bool is_on_exit;  ///< by a Phi of the successor
};

class LivenessAnalysis {
 public:
  explicit LivenessAnalysis(const Code& code) : code_(code) {}

  Liveness run() {
    for (const Label label : code_.labels()) find_uses(label);
    choose_constants();
    // Taking the values in order leaves each list sorted, with the current value last.
    std::ranges::sort(uses_, {}, &Use::value);
    for (const Use& use : uses_) {
      if (use.is_on_exit) add(liveness_.out[use.block], use.value);
      walk_up(use.value, use.block);
    }
    return std::move(liveness_);
  }

 private:
  void find_uses(Label label) {
    const blocks::Block& block = code_.function[label];
    for (const ir::Instruction& phi : block.phis) {
      defining_block_[phi.result()] = label;
      for (std::size_t edge = 0; edge < phi.operands.size(); ++edge)
        if (!code_.is_constant(phi.operands[edge]))
          uses_.push_back({phi.operands[edge], block.predecessors[edge], true});
    }
    for (const Instruction& instruction : code_[label].instructions) {
      for (const Operand& operand : instruction.operands) {
        if (!operand.is_use())
          defining_block_[operand.value] = label;
        else if (!code_.is_constant(operand.value) && defining_block_[operand.value] != label)
          uses_.push_back({operand.value, label, false});
        else if (code_.is_constant(operand.value) && wants_register(instruction, operand))
          constant_uses_.push_back({operand.value, label, false});
      }
    }
  }

  /// Keeps the constants that are read most often.
  void choose_constants() {
    IdVector<ValueId, float> weights(code_.value_count());
    std::vector<ValueId> constants;
    for (const Use& use : constant_uses_) {
      if (weights[use.value] == 0) constants.push_back(use.value);
      weights[use.value] += code_[use.block].frequency;
    }
    std::ranges::stable_sort(constants, std::greater(), [&](ValueId constant) { return weights[constant]; });
    for (std::size_t rank = most_live_constants; rank < constants.size(); ++rank)
      weights[constants[rank]] = 0;
    for (const Use& use : constant_uses_)
      if (weights[use.value] > 0) uses_.push_back(use);
  }

  static bool add(std::vector<ValueId>& live, ValueId value) {
    if (!live.empty() && live.back() == value) return false;
    live.push_back(value);
    return true;
  }

  void walk_up(ValueId value, Label start) {
    for (pending_.push_back(start); !pending_.empty();) {
      const Label label = pending_.back();
      pending_.pop_back();
      if (label == defining_block_[value] || !add(liveness_.in[label], value)) continue;
      for (const Label predecessor : code_.function[label].predecessors)
        if (add(liveness_.out[predecessor], value)) pending_.push_back(predecessor);
    }
  }

  const Code& code_;
  IdVector<ValueId, Label> defining_block_{code_.value_count()};
  std::vector<Use> uses_, constant_uses_;
  std::vector<Label> pending_;
  Liveness liveness_{decltype(Liveness::in)(code_.blocks.size()),
                     decltype(Liveness::out)(code_.blocks.size())};
};

}  // namespace

Liveness compute_liveness(const Code& code) { return LivenessAnalysis(code).run(); }

}  // namespace mincc::machine
