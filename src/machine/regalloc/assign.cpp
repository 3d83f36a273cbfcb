// Colouring and spilling within blocks, in one forward walk.
//
// In SSA form every definition is met before its uses, so a value can take a register that is free at its
// definition and give it back at its last use. When none is free, the value whose next use is farthest away
// goes to its slot (Belady's rule), and comes back, maybe to another register, when it is next read.
#include <utility>

#include "blocks/edit.hpp"
#include "machine/regalloc/allocation.hpp"
#include "support/diagnostic.hpp"

namespace mincc::machine {
namespace {

/// A set that lists its members in time proportional to their number.
class SparseSet {
 public:
  explicit SparseSet(std::size_t value_count) : positions_(value_count) {}

  const std::vector<ValueId>& members() const { return members_; }
  void clear() { members_.clear(); }
  void insert(ValueId value) {
    positions_[value] = static_cast<std::uint32_t>(members_.size());
    members_.push_back(value);
  }
  void erase(ValueId value) {
    const std::uint32_t position = positions_[value];
    if (position >= members_.size() || members_[position] != value) return;
    positions_[members_[position] = members_.back()] = position;
    members_.pop_back();
  }

 private:
  std::vector<ValueId> members_;
  IdVector<ValueId, std::uint32_t> positions_;
};

class Assigner {
 public:
  explicit Assigner(Allocation& allocation) : allocation_(allocation) {}

  void assign_block(Label label) {
    begin_block(label);
    const blocks::Exit& exit = code_.function[label].exit;
    std::vector<Instruction>& instructions = code_[label].instructions;
    assigned_.reserve(instructions.size() + instructions.size() / 2 + 2);
    for (Instruction& instruction : instructions) {
      const bool has_handler = exit.kind == blocks::ExitKind::Invoke && &instruction == &instructions.back();
      assign(instruction, has_handler ? exit.targets[1] : Label());
    }
    instructions = std::exchange(assigned_, {});
    allocation_.at_exit[label] = file_;
    if (exit.kind == blocks::ExitKind::Jump) suggest_phi_registers(label, exit.targets[0]);
  }

 private:
  void begin_block(Label label) {
    file_ = allocation_.at_entry[label];
    position_ = 0;
    const blocks::LoopId loop = allocation_.loops.innermost(label);
    loop_entry_ = loop ? &allocation_.at_entry[allocation_.loops[loop].header] : nullptr;
    live_pointers_.clear();
    const std::vector<ValueId>& live = allocation_.liveness.in[label];
    for (std::size_t index = 0; index < live.size(); ++index)
      begin_life(live[index], allocation_.next_uses[label][index]);
    for (const Operand& phi : code_[label].phis) begin_life(phi.value, phi.next_use);
  }

  void begin_life(ValueId value, Distance next_use) {
    next_use_[value] = next_use;
    if (next_use != never && code_.is_traced(value)) live_pointers_.insert(value);
  }

  /// The first edge into a join shows the others where to aim.
  void suggest_phi_registers(Label from, Label to) {
    if (to <= from || code_[to].phis.empty()) return;
    const ir::Values arguments = blocks::phi_arguments(code_.function[to], from);
    for (std::size_t index = 0; index < arguments.size(); ++index)
      if (const ValueId phi = code_[to].phis[index].value; preferences_.favourite(phi) == no_register)
        preferences_.note_choice(phi, file_.find(arguments[index]));
  }

  void assign(Instruction& instruction, Label handler) {
    location_ = instruction.location;
    RegisterSet destroyed = instruction.clobbers;
    for (const Operand& operand : instruction.operands) {
      next_use_[operand.value] = operand.next_use;
      if (!operand.is_use()) destroyed.insert(operand.fixed);
    }
    locked_ = {};
    if (handler) save_for_handler(handler);
    if (instruction.commutes) order_inputs(instruction);
    place_fixed_inputs(instruction, destroyed);
    load_inputs(instruction);
    place_tied_and_early_results(instruction);
    release_inputs(instruction, destroyed);
    // After a call that collects only on its way to raising, this frame matters only to a handler.
    if (instruction.has_site && (instruction.collects || instruction.kind == Kind::Reserve || handler))
      instruction.stack_map = code_.stack_maps.add(stack_map(instruction));
    place_results(instruction);
    position_ = farther(position_, length(instruction, allocation_.allocatable));
    assigned_.push_back(std::move(instruction));
  }

  // Spilling.

  void save(Register reg) {
    if (file_.saved.contains(reg)) return;
    assigned_.push_back(make_spill(file_[reg], reg));
    file_.saved.insert(reg);
  }
  void evict(Register reg) {
    save(reg);
    file_.release(reg);
  }
  void copy(ValueId value, Register to, Register from) {
    assigned_.push_back({.kind = Kind::Move, .location = location_});
    assigned_.back().add_move(value, to, value, from);
  }
  void save_for_handler(Label handler) {
    for (const Register reg : file_.occupied)
      if (allocation_.liveness.is_live_in(handler, file_[reg])) save(reg);
  }

  RegisterSet free_registers(ValueId value) const {
    return allocation_.of_bank[code_.bank(value)] - file_.occupied - locked_;
  }
  bool is_needed_soon(ValueId value) const { return next_use_[value] < farther(position_, past_call); }

  Register choose(ValueId value, RegisterSet free) const {
    if (!loop_entry_) return preferences_.choose(value, free);
    const Register at_header = loop_entry_->find(value);
    return free.contains(at_header) ? at_header : preferences_.choose(value, free, loop_entry_->occupied);
  }

  /// Whether `value` should push the holder out of `reg` now, because a call is about to do so anyway.
  bool displaces(ValueId value, Register reg) const {
    return file_.occupied.contains(reg) && preferences_.wish(value).fixed == reg && is_needed_soon(value) &&
           !is_needed_soon(file_[reg]);
  }

  Register farthest_used(RegisterSet candidates) const {
    ensure(!candidates.empty(), "register allocation: an instruction needs more registers than there are");
    Register best = no_register;
    std::uint64_t best_score = 0;
    for (const Register reg : candidates) {
      const int cheapness = code_.is_constant(file_[reg]) ? 4 : file_.saved.contains(reg) ? 2 : 1;
      const std::uint64_t score = (std::uint64_t{next_use_[file_[reg]]} - position_ + 1) * cheapness;
      if (score > best_score) std::tie(best, best_score) = std::pair(reg, score);
    }
    return best;
  }

  /// A register for `value`, free and now locked.
  Register take_register(ValueId value) {
    const RegisterSet usable = allocation_.of_bank[code_.bank(value)] - locked_;
    const Register wish = preferences_.wish(value).fixed;
    Register reg = no_register;
    if (usable.contains(wish) && displaces(value, wish))
      evict(reg = wish);
    else if (const RegisterSet free = usable - file_.occupied; !free.empty())
      reg = choose(value, free);
    else
      evict(reg = farthest_used(usable));
    locked_.insert(reg);
    preferences_.note_choice(value, reg);
    return reg;
  }

  // Inputs.

  static Operand* other_input(Instruction& instruction) {
    Operand* other = instruction.find(Role::Use);
    return other ? other : instruction.find(Role::UseAnywhere);
  }
  static void swap_inputs(Operand& left, Operand& right) {
    std::swap(left, right);
    std::swap(left.role, right.role);
  }

  /// Ties the result to the input that it can overwrite without a copy.
  void order_inputs(Instruction& instruction) {
    Operand *tied = instruction.find(Role::UseTied), *other = other_input(instruction);
    if (!other) return;
    const Register favourite = preferences_.favourite(instruction.find(Role::Define)->value);
    const auto merit = [&](const Operand& input) {
      const Register reg = file_.find(input.value);
      return reg == no_register ? 1 : !input.dies() ? 0 : reg == favourite ? 3 : 2;
    };
    if (merit(*other) > merit(*tied)) swap_inputs(*tied, *other);
  }

  static Register fixed_copy(const Instruction& instruction, ValueId value) {
    for (const Operand& operand : instruction.operands)
      if (operand.value == value && operand.fixed != no_register) return operand.fixed;
    return no_register;
  }

  /// One parallel move brings inputs to their fixed registers, and takes bystanders out of harm's way. The
  /// copies in fixed registers are only locked: a value that lives on keeps the register that it had.
  void place_fixed_inputs(Instruction& instruction, RegisterSet destroyed) {
    locked_ = instruction.fixed_registers();
    if ((locked_ | destroyed).empty()) return;
    Instruction move{.kind = Kind::Move, .location = location_};
    RegisterSet overwritten;
    for (Operand& operand : instruction.operands) {
      if (operand.fixed == no_register || operand.role == Role::Define) continue;
      const Register from = file_.find(operand.value);
      operand.reg = operand.fixed;
      if (from == operand.fixed) continue;
      overwritten.insert(operand.fixed);
      if (operand.is_use()) move.add_move(operand.value, operand.fixed, operand.value, from);
    }
    for (const Register reg : file_.occupied&(overwritten | destroyed)) {
      const ValueId value = file_[reg];
      const bool lives_on = next_use_[value] != never;
      if (!lives_on && (!overwritten.contains(reg) || fixed_copy(instruction, value) != no_register)) {
        if (overwritten.contains(reg)) file_.release(reg);
        continue;
      }
      const RegisterSet refuges = free_registers(value) - destroyed;
      const bool is_worth_a_move = !lives_on || (is_needed_soon(value) && !code_.is_constant(value) &&
                                                 !(instruction.collects && code_.is_traced(value)));
      if (is_worth_a_move && !refuges.empty()) {
        const Register refuge = choose(value, refuges);
        move.add_move(value, refuge, value, reg);
        file_.assign(refuge, value, file_.saved.contains(reg));
        file_.release(reg);
      } else if (overwritten.contains(reg)) {
        evict(reg);
      }
    }
    if (!move.operands.empty()) assigned_.push_back(std::move(move));
  }

  void load_inputs(Instruction& instruction) {
    for (Operand& operand : instruction.operands) {
      if (!operand.is_use() || operand.fixed != no_register) continue;
      operand.reg = fixed_copy(instruction, operand.value);
      if (!operand.in_register()) operand.reg = file_.find(operand.value);
      locked_.insert(operand.reg);
    }
    for (Operand& operand : instruction.operands) {
      if (operand.role != Role::Use || operand.in_register()) continue;
      operand.reg = take_register(operand.value);
      copy(operand.value, operand.reg, no_register);
      file_.assign(operand.reg, operand.value, true);
    }
  }

  void release_inputs(const Instruction& instruction, RegisterSet destroyed) {
    for (const Operand& operand : instruction.operands) {
      if (!operand.is_use()) continue;
      if (operand.dies()) {
        file_.release(file_.find(operand.value));
        live_pointers_.erase(operand.value);
      } else if (operand.fixed != no_register && !(destroyed | file_.occupied).contains(operand.fixed) &&
                 file_.find(operand.value) == no_register) {
        file_.assign(operand.fixed, operand.value, true);
      }
    }
    if (destroyed.empty() && !instruction.collects) return;
    for (const Register reg : file_.occupied)
      if (destroyed.contains(reg) || (instruction.collects && code_.is_traced(file_[reg]))) evict(reg);
  }

  // Results.

  void place_tied_and_early_results(Instruction& instruction) {
    const auto is_in_memory = [](const Operand& operand) {
      return operand.is_use() && !operand.in_register();
    };
    Operand* tied = instruction.find(Role::UseTied);
    if (tied && (!instruction.may_untie || std::ranges::any_of(instruction.operands, is_in_memory))) {
      Operand& result = *instruction.find(Role::Define);
      if (tied->in_register() && (tied->dies() || displaces(result.value, tied->reg))) {
        tied->dies() ? file_.release(tied->reg) : evict(tied->reg);
        result.reg = tied->reg;
      } else {
        result.reg = take_register(result.value);
        copy(tied->value, result.reg, std::exchange(tied->reg, result.reg));
      }
    }
    for (Operand& operand : instruction.operands)
      if (operand.role == Role::DefineEarly && !operand.in_register())
        operand.reg = take_register(operand.value);
  }

  void place_results(Instruction& instruction) {
    locked_ = {};
    for (Operand& result : instruction.operands) {
      if (result.is_use()) continue;
      if (result.fixed != no_register) result.reg = result.fixed;
      locked_.insert(result.reg);
    }
    for (Operand& result : instruction.operands) {
      if (result.is_use()) continue;
      if (!result.in_register()) result.reg = take_result_register(instruction, result.value);
      preferences_.note_choice(result.value, result.reg);
      begin_life(result.value, result.next_use);
      if (!result.dies()) file_.assign(result.reg, result.value, false);
    }
  }

  /// An instruction that may be untied is still shorter if its result lands on an input.
  Register take_result_register(Instruction& instruction, ValueId result) {
    if (!instruction.may_untie) return take_register(result);
    Operand *tied = instruction.find(Role::UseTied), *other = other_input(instruction);
    if (tied->dies() && preferences_.favourite(result) == no_register)
      preferences_.note_choice(result, tied->reg);
    const Register reg = take_register(result);
    if (instruction.commutes && other && other->reg == reg) swap_inputs(*tied, *other);
    return reg;
  }

  StackMap stack_map(const Instruction& instruction) const {
    StackMap map;
    for (const ValueId value : live_pointers_.members()) {
      const Register reg = file_.find(value);
      if (instruction.kind == Kind::Reserve) map.registers.insert(reg);
      if (reg == no_register || file_.saved.contains(reg))
        map.in_slots.push_back(value);
      else
        map.only_in_registers.push_back(value);
    }
    return map;
  }

  Allocation& allocation_;
  Code& code_ = allocation_.code;
  Preferences& preferences_ = allocation_.preferences;
  IdVector<ValueId, Distance> next_use_{code_.value_count()};
  SparseSet live_pointers_{code_.value_count()};
  const RegisterFile* loop_entry_ = nullptr;  ///< what the innermost loop wants back by its next turn

  std::vector<Instruction> assigned_;
  RegisterFile file_;
  RegisterSet locked_;  ///< taken by the current instruction
  Distance position_ = 0;
  Location location_;
};

}  // namespace

void assign_registers(Allocation& allocation) {
  const blocks::Loops& loops = allocation.loops;
  const IdVector<blocks::LoopId, LoopDemands> demands = measure_loops(allocation);
  Assigner assigner(allocation);
  for (const Label label : allocation.code.labels()) {
    choose_entry_registers(allocation, label,
                           loops.is_header(label) ? &demands[loops.innermost(label)] : nullptr);
    assigner.assign_block(label);
  }
}

}  // namespace mincc::machine
