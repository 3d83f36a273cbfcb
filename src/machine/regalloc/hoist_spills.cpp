// Spill placement. The allocator stores a value where it loses its register, which is best when that is on a
// rare path. But a value never changes, so one store in a block that dominates them all can stand for all:
//     x = ...;  loop { use x;  spill x;  call }     becomes     x = ...;  spill x;  loop { use x;  call }
// Of the dominators that run least often it takes the last, so that paths without calls stay without a frame.
#include "machine/regalloc/allocation.hpp"

namespace mincc::machine {
namespace {

/// Past this many steps up the dominator tree, go straight to the definition.
constexpr int longest_climb = 64;
constexpr float rounding_margin = 1.01F;

class Hoister {
 public:
  explicit Hoister(Allocation& allocation) : allocation_(allocation) {}

  void run() {
    for (const Label label : code_.labels()) survey(label);
    bool moves_any = false;
    for (const ValueId value : spilled_) moves_any |= choose_block(value);
    if (!moves_any) return;
    for (const Label label : code_.labels()) rewrite(label);
  }

 private:
  struct Spills {
    Label definition;
    Label dominator;  ///< of all the spills
    float frequency = 0;
    int count = 0;
    Label hoisted_to;
  };

  void survey(Label label) {
    for (const Operand& phi : code_[label].phis) spills_[phi.value].definition = label;
    for (const Instruction& instruction : code_[label].instructions) {
      if (instruction.kind == Kind::Spill) add_spill(instruction.operands[0].value, label);
      if (instruction.is_move()) continue;
      for (const Operand& operand : instruction.operands)
        if (!operand.is_use()) spills_[operand.value].definition = label;
    }
  }

  void add_spill(ValueId value, Label label) {
    Spills& spills = spills_[value];
    if (spills.count++ == 0) {
      spilled_.push_back(value);
      spills.dominator = label;
    }
    spills.frequency += code_[label].frequency;
    for (int step = 0; !dominators_.dominates(spills.dominator, label); ++step)
      spills.dominator = step < longest_climb ? dominators_.parent(spills.dominator) : spills.definition;
  }

  bool choose_block(ValueId value) {
    Spills& spills = spills_[value];
    Label best;
    const auto consider = [&](Label label) {
      if (!best || code_[label].frequency * rounding_margin < code_[best].frequency) best = label;
    };
    Label label = spills.dominator;
    for (int step = 0; label != spills.definition && step < longest_climb; ++step) {
      if (allocation_.at_entry[label].find(value) != no_register) consider(label);
      label = dominators_.parent(label);
    }
    consider(spills.definition);

    const float cost = code_[best].frequency;
    if (spills.count > 1 ? cost > spills.frequency * rounding_margin
                         : cost * rounding_margin > spills.frequency)
      return false;
    spills.hoisted_to = best;
    return true;
  }

  void rewrite(Label label) {
    std::vector<Instruction> rewritten;
    rewritten.reserve(code_[label].instructions.size() + 2);
    const auto spill_if_hoisted = [&](ValueId value, Register reg) {
      if (spills_[value].hoisted_to == label) rewritten.push_back(make_spill(value, reg));
    };
    const RegisterFile& file = allocation_.at_entry[label];
    for (const Register reg : file.occupied) spill_if_hoisted(file[reg], reg);

    for (Instruction& instruction : code_[label].instructions) {
      if (instruction.kind == Kind::Spill && spills_[instruction.operands[0].value].hoisted_to) continue;
      if (instruction.stack_map) complete(code_.stack_maps[instruction.stack_map], label);
      const auto operands = instruction.is_move() ? decltype(instruction.operands)() : instruction.operands;
      rewritten.push_back(std::move(instruction));
      for (const Operand& operand : operands)
        if (!operand.is_use()) spill_if_hoisted(operand.value, operand.reg);
    }
    code_[label].instructions = std::move(rewritten);
  }

  /// A slot that is filled earlier must be kept up to date by the collector from then on.
  void complete(StackMap& map, Label label) const {
    for (const ValueId value : map.only_in_registers)
      if (const Label spill = spills_[value].hoisted_to; spill && dominators_.dominates(spill, label))
        map.in_slots.push_back(value);
  }

  Allocation& allocation_;
  Code& code_ = allocation_.code;
  const blocks::Dominators& dominators_ = allocation_.dominators;
  IdVector<ValueId, Spills> spills_{code_.value_count()};
  std::vector<ValueId> spilled_;
};

}  // namespace

void hoist_spills(Allocation& allocation) { Hoister(allocation).run(); }

}  // namespace mincc::machine
