// Colours the spilled values with slots. There are as many slots as it takes, so this is SSA colouring at its
// plainest: in an order that meets definitions first, take a slot that no live value has. A Phi and its
// operands try for the same one, which makes the move between them vanish.
#include "machine/regalloc/slots.hpp"

namespace mincc::machine {
namespace {

class SlotAssigner {
 public:
  explicit SlotAssigner(Code& code) : code_(code) {}

  void run(const Liveness& liveness) {
    code_.slots = IdVector<ValueId, std::uint32_t>(code_.value_count(), no_slot);
    if (!find_spilled()) return;
    for (const Label label : code_.labels()) {
      std::ranges::fill(is_taken_, false);
      first_free_ = 0;
      for (const ValueId value : liveness.in[label])
        if (code_.slots[value] != no_slot) is_taken_[code_.slots[value]] = true;
      assign_phis(label);
      for (const Instruction& instruction : code_[label].instructions)
        if (!instruction.is_move()) assign(instruction);
    }
    code_.slot_count = static_cast<std::uint32_t>(is_taken_.size());
  }

 private:
  bool find_spilled() {
    bool found = false;
    for (const Block& block : code_.blocks)
      for (const Instruction& instruction : block.instructions)
        for (const Operand& operand : instruction.operands)
          if (code_.in_slot(operand)) found |= spilled_.insert(operand.value);
    return found;
  }

  void assign_phis(Label label) {
    const std::vector<ir::Instruction>& phis = code_.function[label].phis;
    for (const ir::Instruction& phi : phis) {
      for (const ValueId operand : phi.operands) {
        partners_[operand] = phi.result();
        if (code_.slots[phi.result()] == no_slot) share_slot(phi.result(), operand);
      }
    }
    for (const ir::Instruction& phi : phis) take_slot(phi.result());
  }

  void assign(const Instruction& instruction) {
    for (const Operand& operand : instruction.operands) {
      const std::uint32_t slot = code_.slots[operand.value];
      if (!operand.is_use() || !operand.dies() || slot == no_slot) continue;
      is_taken_[slot] = false;
      first_free_ = std::min<std::size_t>(first_free_, slot);
    }
    for (const Operand& operand : instruction.operands)
      if (!operand.is_use()) take_slot(operand.value);
  }

  void share_slot(ValueId value, ValueId partner) {
    const std::uint32_t slot = code_.slots[partner];
    if (!spilled_.contains(value) || slot == no_slot || is_taken_[slot]) return;
    code_.slots[value] = slot;
    is_taken_[slot] = true;
  }

  void take_slot(ValueId value) {
    if (!spilled_.contains(value) || code_.slots[value] != no_slot) return;
    if (partners_[value]) share_slot(value, partners_[value]);
    if (code_.slots[value] != no_slot) return;
    first_free_ = std::find(is_taken_.begin() + first_free_, is_taken_.end(), false) - is_taken_.begin();
    if (first_free_ == is_taken_.size()) is_taken_.push_back(false);
    code_.slots[value] = static_cast<std::uint32_t>(first_free_);
    is_taken_[first_free_] = true;
  }

  Code& code_;
  IdSet<ValueId> spilled_{code_.value_count()};
  IdVector<ValueId, ValueId> partners_{code_.value_count()};  ///< a Phi, already met, that a value flows into
  std::vector<char> is_taken_;
  std::size_t first_free_ = 0;  ///< no earlier slot is free
};

}  // namespace

void assign_slots(Code& code, const Liveness& liveness) { SlotAssigner(code).run(liveness); }

}  // namespace mincc::machine
