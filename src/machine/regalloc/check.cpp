// The allocation checker. It runs the allocated code on symbols instead of numbers: each register and slot
// holds the set of values that it is known to equal. A move copies a set, a definition replaces one, an edge
// renames Phi operands, and a join keeps what all its edges agree on. A collection forgets each pointer that
// the stack map leaves out. Sets only shrink as loops go round, so a read that fails once is a fault.
//
// It uses none of the allocator's analyses, so it does not share their mistakes.
#include <fmt/core.h>

#include <map>
#include <optional>
#include <set>
#include <utility>

#include "blocks/edit.hpp"
#include "machine/regalloc/allocate.hpp"

namespace mincc::machine {
namespace {

/// A register, or `register_count` plus a slot.
using Cell = std::uint32_t;

struct State {
  std::map<Cell, ir::Values> contents;
  bool has_frame = false;

  friend bool operator==(const State&, const State&) = default;
};

bool contains(const ir::Values& values, ValueId value) { return std::ranges::count(values, value) != 0; }

template <class Predicate>
void forget_if(State& state, Predicate should_forget) {
  for (auto& [cell, values] : state.contents)
    values.erase(std::remove_if(values.begin(), values.end(),
                                [&, cell = cell](ValueId value) { return should_forget(cell, value); }),
                 values.end());
  std::erase_if(state.contents, [](const auto& entry) { return entry.second.empty(); });
}

class Checker {
 public:
  Checker(const Code& code, std::string_view name) : code_(code), name_(name) {}

  void run() {
    at_entry_[blocks::entry] = State();
    for (pending_.insert(blocks::entry); !pending_.empty();) {
      label_ = pending_.extract(pending_.begin()).value();
      State state = *at_entry_[label_];
      require(state.has_frame == code_[label_].starts_with_frame, "is wrong about having a frame");
      for (const Instruction& instruction : code_[label_].instructions) execute(instruction, state);
      for (const Label successor : code_.function[label_].exit.targets) follow_edge(successor, state);
    }
  }

 private:
  void require(bool holds, std::string_view fault, ValueId value = {}) const {
    if (holds) return;
    throw std::logic_error(fmt::format("register allocation: block L{} of {} {}{}", label_.index, name_,
                                       fault, value ? fmt::format(" (value {})", value.index) : ""));
  }

  Cell slot_cell(ValueId value, const State& state) const {
    require(state.has_frame && code_.slots[value] < code_.slot_count, "uses a slot outside the frame", value);
    return register_count + code_.slots[value];
  }
  Cell cell(const Operand& operand, const State& state) const {
    return operand.in_register() ? operand.reg : slot_cell(operand.value, state);
  }
  ir::Values read(const Operand& operand, const State& state) const {
    if (!operand.in_register() && code_.is_constant(operand.value)) return {operand.value};
    const auto found = state.contents.find(cell(operand, state));
    return found == state.contents.end() ? ir::Values() : found->second;
  }

  void execute(const Instruction& instruction, State& state) {
    const auto& operands = instruction.operands;
    if (instruction.is_move()) {
      require(operands.size() == 2, "has a parallel move left");
      state.contents[cell(operands[0], state)] = read(operands[1], state);
      return;
    }
    if (instruction.kind == Kind::OpenFrame || instruction.kind == Kind::CloseFrame) {
      require(state.has_frame == (instruction.kind == Kind::CloseFrame), "opens or closes its frame twice");
      state.has_frame = !state.has_frame;
      state.contents.erase(state.contents.lower_bound(register_count), state.contents.end());
      return;
    }
    if (instruction.kind == Kind::Call) require(state.has_frame, "calls without a frame");
    if (instruction.kind == Kind::Return || instruction.kind == Kind::TailCall)
      require(!state.has_frame, "leaves its frame open");

    for (const Operand& operand : operands) {
      check_constraints(instruction, operand);
      if (operand.is_use())
        require(contains(read(operand, state), operand.value), "reads a value from the wrong place",
                operand.value);
    }
    if (instruction.collects || instruction.kind == Kind::Reserve) collect(instruction, state);
    for (const Register reg : instruction.clobbers) state.contents.erase(reg);
    for (const Operand& operand : operands)
      if (!operand.is_use()) state.contents[operand.reg] = {operand.value};
  }

  void check_constraints(const Instruction& instruction, const Operand& operand) const {
    const ValueId value = operand.value;
    if (!operand.in_register()) return require(operand.role == Role::UseAnywhere, "needs a register", value);
    require(bank_of(operand.reg) == code_.bank(value), "has a register of the wrong bank", value);
    require(operand.fixed == no_register || operand.reg == operand.fixed, "misses a fixed register", value);
    if (operand.role == Role::UseTied && !instruction.may_untie)
      require(operand.reg == instruction.find(Role::Define)->reg, "breaks a tie", value);
    if (operand.is_use()) return;
    for (const Operand& other : instruction.operands)
      if (&other != &operand && (operand.role == Role::DefineEarly || !other.is_use()))
        require(other.reg != operand.reg, "overwrites another operand", value);
  }

  void collect(const Instruction& instruction, State& state) const {
    if (instruction.kind == Kind::TailCall) return;
    std::set<Cell> mapped;
    if (instruction.stack_map) {
      const StackMap& map = code_.stack_maps[instruction.stack_map];
      for (const Register reg : map.registers) mapped.insert(reg);
      for (const ValueId value : map.in_slots)
        require(mapped.insert(slot_cell(value, state)).second, "maps a slot twice", value);
    }
    const auto is_pointer = [&](ValueId value) { return code_.function.values.type(value) == ir::Type::Ptr; };
    for (const Cell cell : mapped)
      require(std::ranges::any_of(state.contents[cell], is_pointer), "shows the collector a stale pointer");
    forget_if(state,
              [&](Cell cell, ValueId value) { return code_.is_traced(value) && !mapped.contains(cell); });
  }

  void rename_phi_operands(Label successor, State& state) const {
    const blocks::Block& block = code_.function[successor];
    const ir::Values arguments = blocks::phi_arguments(block, label_);
    std::multimap<ValueId, ValueId> results_of;
    std::set<ValueId> results;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      results_of.emplace(arguments[index], block.phis[index].result());
      results.insert(block.phis[index].result());
    }
    for (auto& [cell, values] : state.contents) {
      for (const ValueId value : std::exchange(values, {})) {
        if (!results.contains(value)) values.push_back(value);
        for (auto [entry, end] = results_of.equal_range(value); entry != end; ++entry)
          values.push_back(entry->second);
      }
    }
  }

  void follow_edge(Label successor, State state) {
    if (code_.function[successor].caught) {
      // A call may collect on its way to raising, even if it never does on its way to returning.
      if (const Instruction& call = code_[label_].instructions.back(); call.has_site) collect(call, state);
      state.contents.erase(state.contents.begin(), state.contents.lower_bound(register_count));
    }
    if (!code_[successor].phis.empty()) rename_phi_operands(successor, state);

    std::optional<State>& known = at_entry_[successor];
    if (known) {
      require(known->has_frame == state.has_frame, "disagrees with its successor about the frame");
      State agreed = *known;
      forget_if(agreed, [&](Cell cell, ValueId value) { return !contains(state.contents[cell], value); });
      if (agreed == *known) return;
      state = std::move(agreed);
    }
    known = std::move(state);
    pending_.insert(successor);
  }

  const Code& code_;
  const std::string_view name_;
  IdVector<Label, std::optional<State>> at_entry_{code_.blocks.size()};
  std::set<Label> pending_;
  Label label_;
};

}  // namespace

void check_allocation(const Code& code, std::string_view name) { Checker(code, name).run(); }

}  // namespace mincc::machine
