#include "machine/regalloc/preferences.hpp"

#include "machine/regalloc/next_use.hpp"

namespace mincc::machine {
namespace {

constexpr std::uint32_t after_block = UINT32_MAX;
constexpr float negligible_frequency = 0.01F;
constexpr int longest_chain_of_partners = 8;

}  // namespace

/// During a backward scan: the next instruction that lays claim to each register.
class Preferences::Demands {
 public:
  void add(RegisterSet registers, std::uint32_t index) {
    claimed_ |= registers;
    for (const Register reg : registers) next_[reg] = index;
  }
  RegisterSet before(std::uint32_t index) const {
    if (index == after_block) return claimed_;
    RegisterSet result;
    for (const Register reg : claimed_)
      if (next_[reg] < index) result.insert(reg);
    return result;
  }

 private:
  RegisterSet claimed_;
  std::array<std::uint32_t, register_count> next_;
};

Preferences::Preferences(const Code& code, const Liveness& liveness, const Registers& registers)
    : code_(code),
      registers_(registers),
      allocatable_(registers.all_allocatable()),
      values_(code.value_count()),
      last_use_(code.value_count()) {
  for (const blocks::Block& block : code.function.blocks)
    for (const ir::Instruction& phi : block.phis)
      for (std::size_t edge = 0; edge < phi.operands.size(); ++edge)
        add_wish(phi.operands[edge], {no_register, phi.result(), code[block.predecessors[edge]].frequency});
  for (const Label label : postorder(code)) scan(label, liveness);
}

/// Among equals the last one wins, which in a backward scan is the first in the code.
void Preferences::add_wish(ValueId value, const Wish& wish) {
  if (wish.weight >= values_[value].wish.weight && wish.partner != value && !code_.is_constant(value))
    values_[value].wish = wish;
}

void Preferences::add_wishes(const Instruction& instruction, float frequency) {
  const bool is_tied = instruction.find(Role::UseTied) && !instruction.may_untie;
  for (const Operand& operand : instruction.operands) {
    if (!operand.is_use()) continue;
    if (operand.fixed != no_register)
      add_wish(operand.value, {operand.fixed, {}, frequency});
    else if (is_tied && operand.dies() && (operand.role == Role::UseTied || instruction.commutes))
      add_wish(operand.value, {no_register, instruction.find(Role::Define)->value, frequency});
  }
}

void Preferences::scan(Label label, const Liveness& liveness) {
  const Block& block = code_[label];
  Demands destroyed, wanted;
  const auto close_range = [&](ValueId value) {
    if (block.frequency < negligible_frequency) return;
    values_[value].destroyed |= destroyed.before(last_use_[value]);
    values_[value].wanted_by_others |= wanted.before(last_use_[value]);
  };

  for (const ValueId value : liveness.out[label]) last_use_[value] = after_block;
  for (auto index = static_cast<std::uint32_t>(block.instructions.size()); index-- > 0;) {
    const Instruction& instruction = block.instructions[index];
    RegisterSet wishes = instruction.fixed_registers();
    for (const Operand& operand : instruction.operands) {
      if (operand.dies()) last_use_[operand.value] = index;
      if (operand.is_use()) continue;
      close_range(operand.value);
      wishes.insert(wish(operand.value).fixed);
    }
    wanted.add(wishes, index);
    // No choice of register helps a value across a call that destroys them all.
    if (!destroys_all(instruction, allocatable_))
      destroyed.add((instruction.clobbers | instruction.fixed_registers()) & allocatable_, index);
    add_wishes(instruction, block.frequency);
  }
  for (const Operand& phi : block.phis)
    if (!phi.dies()) close_range(phi.value);
  for (const ValueId value : liveness.in[label]) close_range(value);
}

Register Preferences::goal(ValueId value) const {
  for (int step = 0; step < longest_chain_of_partners; ++step) {
    const Wish& wish = values_[value].wish;
    if (!wish.partner) return wish.fixed;
    value = wish.partner;
    if (values_[value].chosen != no_register) return values_[value].chosen;
  }
  return no_register;
}

Register Preferences::favourite(ValueId value) const {
  return values_[value].chosen != no_register ? values_[value].chosen : goal(value);
}

Register Preferences::choose(ValueId value, RegisterSet free, RegisterSet spare) const {
  const auto avoid = [&](RegisterSet unwelcome) {
    if (!(free - unwelcome).empty()) free = free - unwelcome;
  };
  avoid(values_[value].destroyed);
  if (const Register best = favourite(value); free.contains(best)) return best;
  avoid(spare);
  avoid(values_[value].wanted_by_others);
  return *std::ranges::find_if(registers_.allocatable[code_.bank(value)],
                               [&](Register reg) { return free.contains(reg); });
}

}  // namespace mincc::machine
