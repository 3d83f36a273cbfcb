// The boundaries of blocks: which values start a block in registers, and the moves on edges that see to it.
//
// A block with one predecessor carries on where that stopped. A join follows its busiest predecessor, so that
// the moves fall on the others. A loop header loads what the loop will read and spills what it will not, as
// far as the loop's own values leave room, so that the moves fall before the loop.
#include "blocks/edit.hpp"
#include "machine/regalloc/allocation.hpp"

namespace mincc::machine {
namespace {

/// A block that runs less often than this, relative to its join or its loop, may pay for moves.
constexpr float minor_share = 0.2F;

std::array<int, 2> count_variables(const Code& code, const std::vector<ValueId>& values) {
  std::array<int, 2> counts{};
  for (const ValueId value : values) counts[code.bank(value)] += !code.is_constant(value);
  return counts;
}

LoopDemands measure_block(const Allocation& allocation, Label label) {
  const Code& code = allocation.code;
  std::array<int, 2> live = count_variables(code, allocation.liveness.in[label]);
  for (const Operand& phi : code[label].phis) live[code.bank(phi.value)] += !phi.dies();
  LoopDemands demands{{}, live};
  for (const Instruction& instruction : code[label].instructions) {
    demands.destroyed |= instruction.clobbers | instruction.fixed_registers();
    for (const Operand& operand : instruction.operands) {
      if (code.is_constant(operand.value) || operand.is_use() != operand.dies()) continue;
      live[code.bank(operand.value)] += operand.is_use() ? -1 : 1;
    }
    for (const Bank bank : banks) demands.most_live[bank] = std::max(demands.most_live[bank], live[bank]);
  }
  return demands;
}

class Join {
 public:
  Join(Allocation& allocation, Label label, const LoopDemands* loop)
      : allocation_(allocation), code_(allocation.code), label_(label), loop_(loop) {
    for (const Label predecessor : code_.function[label].predecessors)
      if (predecessor < label) earlier_.push_back(predecessor);
    leader_ = std::ranges::max(earlier_, {}, [&](Label predecessor) {
      return std::pair(code_[predecessor].frequency, allocation.at_exit[predecessor].occupied.size());
    });
  }

  void choose() {
    add_phis();
    loop_ ? add_loop_invariants() : add_live_registers();
    keep_nearest(candidates_, [&](const Candidate& candidate) {
      return allocation_.of_bank[code_.bank(candidate.value)].size();
    });

    // A value stays where it is, unless it has a better place; those that only pass through have the first say.
    const auto stay = [&](const Candidate& it) {
      return unsafe(it).contains(it.from) ? no_register : it.from;
    };
    if (!loop_) assign([&](const Candidate& it) { return goal_if_cheaper(it); });
    assign([&](const Candidate& it) { return it.phi ? no_register : stay(it); });
    if (loop_) assign([&](const Candidate& it) { return wanted_in_loop(it); });
    assign(stay);
    assign([&](const Candidate& it) { return choose_among(it, free(it) - unsafe(it)); });
    assign([&](const Candidate& it) { return it.from; });
    assign([&](const Candidate& it) {
      return it.phi || it.from != no_register ? choose_among(it, free(it)) : no_register;
    });
  }

 private:
  struct Candidate {
    ValueId value;
    Distance next_use;
    Register from;  ///< where the leader has it
    Operand* phi = nullptr;
    bool is_placed = false;
  };

  const RegisterFile& leader() const { return allocation_.at_exit[leader_]; }

  void add_phis() {
    const ir::Values arguments = blocks::phi_arguments(code_.function[label_], leader_);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      Operand& phi = code_[label_].phis[index];
      const Register from = leader().find(arguments[index]);
      const bool stays_in_memory = from == no_register && !code_.is_constant(arguments[index]) &&
                                   phi.next_use >= past_call && phi.next_use < past_loop;
      if (!phi.dies() && !stays_in_memory) candidates_.push_back({phi.value, phi.next_use, from, &phi});
    }
  }

  void add_live_registers() {
    const std::vector<ValueId>& live = allocation_.liveness.in[label_];
    for (const Register reg : leader().occupied) {
      const auto found = std::ranges::lower_bound(live, leader()[reg]);
      if (found == live.end() || *found != leader()[reg]) continue;
      const Distance next_use = allocation_.next_uses[label_][found - live.begin()];
      float reloads = 0;
      for (const Label predecessor : earlier_)
        if (allocation_.at_exit[predecessor].find(*found) == no_register)
          reloads += code_[predecessor].frequency;
      const bool is_urgent = next_use < past_call && !code_.is_constant(*found);
      if (is_urgent || reloads < minor_share * code_[label_].frequency)
        candidates_.push_back({*found, next_use, reg});
    }
  }

  void add_loop_invariants() {
    const std::vector<ValueId>& live = allocation_.liveness.in[label_];
    std::vector<Candidate> invariants;
    for (std::size_t index = 0; index < live.size(); ++index) {
      Candidate candidate{live[index], allocation_.next_uses[label_][index], leader().find(live[index])};
      const bool has_safe_register = !(free(candidate) - loop_->destroyed).empty();
      const bool is_constant = code_.is_constant(candidate.value);
      if (candidate.next_use < past_call
              ? has_safe_register || (candidate.from != no_register && !is_constant)
              : has_safe_register && candidate.from != no_register) {
        if (is_constant) candidate.next_use = farther(candidate.next_use, past_call / 2);
        invariants.push_back(candidate);
      }
    }
    const std::array<int, 2> passing_through = count_variables(code_, live);
    keep_nearest(invariants, [&](const Candidate& candidate) {
      const Bank bank = code_.bank(candidate.value);
      const int total = allocation_.of_bank[bank].size();
      const int room = total - (loop_->most_live[bank] - passing_through[bank]);
      return candidate.next_use < past_call ? std::max(room, total / 4) : room - 1;
    });
    candidates_.insert(candidates_.end(), invariants.begin(), invariants.end());
  }

  /// Sorts by next use, and drops each candidate that has `limit` of its bank before it.
  template <class Limit>
  void keep_nearest(std::vector<Candidate>& candidates, Limit limit) const {
    std::ranges::sort(candidates, {}, [](const Candidate& it) { return std::pair(it.next_use, it.value); });
    std::array<int, 2> counts{};
    std::erase_if(candidates,
                  [&](const Candidate& it) { return counts[code_.bank(it.value)]++ >= limit(it); });
  }

  RegisterSet free(const Candidate& candidate) const {
    return allocation_.of_bank[code_.bank(candidate.value)] - file_.occupied;
  }

  RegisterSet unsafe(const Candidate& candidate) const {
    if (!loop_) return {};
    if (!candidate.phi) return loop_->destroyed;
    return loop_->destroyed & allocation_.preferences.destroyed_during(candidate.value);
  }

  /// Where a value will have to be later, and how often it will be moved there if it is not.
  std::pair<Register, float> goal(const Candidate& candidate) const {
    if (candidate.phi)
      return {allocation_.preferences.goal(candidate.value),
              allocation_.preferences.wish(candidate.value).weight};
    const blocks::LoopId loop = allocation_.loops.innermost(label_);
    if (!loop) return {no_register, 0};
    return {allocation_.at_entry[allocation_.loops[loop].header].find(candidate.value),
            code_[label_].frequency};
  }

  /// How often the edges would have to move `candidate` to `reg`.
  float moves_to(const Candidate& candidate, Register reg) const {
    const blocks::Block& block = code_.function[label_];
    float moves = 0;
    for (std::size_t edge = 0; edge < block.predecessors.size(); ++edge) {
      const ValueId source = candidate.phi
                                 ? block.phis[candidate.phi - code_[label_].phis.data()].operands[edge]
                                 : candidate.value;
      const Label predecessor = block.predecessors[edge];
      if (allocation_.at_exit[predecessor].find(source) != reg) moves += code_[predecessor].frequency;
    }
    return moves;
  }

  Register goal_if_cheaper(const Candidate& candidate) const {
    const auto [reg, later_moves] = goal(candidate);
    if (reg == no_register || allocation_.preferences.destroyed_during(candidate.value).contains(reg))
      return no_register;
    const auto stays_there = [&, reg = reg](const Candidate& it) {
      return !it.phi && it.from == reg && &it != &candidate && goal(it).first == no_register;
    };
    if (std::ranges::any_of(candidates_, stays_there)) return no_register;
    if (candidate.from == no_register || candidate.from == reg) return reg;
    return moves_to(candidate, reg) <= moves_to(candidate, candidate.from) + later_moves ? reg : no_register;
  }

  /// The register in which a call within the loop takes a Phi.
  Register wanted_in_loop(const Candidate& candidate) const {
    const Preferences::Wish& wish = allocation_.preferences.wish(candidate.value);
    const bool is_wanted = candidate.phi && wish.weight > code_[leader_].frequency;
    return is_wanted && !unsafe(candidate).contains(wish.fixed) ? wish.fixed : no_register;
  }

  Register choose_among(const Candidate& candidate, RegisterSet registers) const {
    if (registers.empty()) return no_register;
    return allocation_.preferences.choose(candidate.value, registers, leader().occupied);
  }

  /// Offers each candidate that still has no register the one that `pick` names.
  template <class Pick>
  void assign(Pick pick) {
    for (Candidate& candidate : candidates_) {
      if (candidate.is_placed) continue;
      const Register reg = pick(candidate);
      if (!free(candidate).contains(reg)) continue;
      const auto has_saved = [&](Label from) {
        return allocation_.at_exit[from].is_at_home(candidate.value);
      };
      file_.assign(reg, candidate.value, !candidate.phi && std::ranges::all_of(earlier_, has_saved));
      allocation_.preferences.note_choice(candidate.value, reg);
      if (candidate.phi) candidate.phi->reg = reg;
      candidate.is_placed = true;
    }
  }

  Allocation& allocation_;
  Code& code_;
  const Label label_;
  const LoopDemands* const loop_;
  RegisterFile& file_ = allocation_.at_entry[label_];
  blocks::Labels earlier_;
  Label leader_;
  std::vector<Candidate> candidates_;
};

bool is_join(const blocks::Block& block) { return block.predecessors.size() > 1 || !block.phis.empty(); }

void connect_edge(Allocation& allocation, Label from, Label to, std::size_t edge) {
  Code& code = allocation.code;
  const RegisterFile &before = allocation.at_exit[from], &after = allocation.at_entry[to];
  std::vector<Instruction>& instructions = code[from].instructions;
  for (const Register reg : before.occupied - before.saved)
    if (allocation.liveness.is_live_in(to, before[reg]) && after.is_at_home(before[reg]))
      instructions.push_back(make_spill(before[reg], reg));

  Instruction move{Kind::Move};
  RegisterSet passing_through = after.occupied;
  for (std::size_t index = 0; index < code[to].phis.size(); ++index) {
    const Operand& phi = code[to].phis[index];
    const ValueId argument = code.function[to].phis[index].operands[edge];
    const Register source = before.find(argument);
    if (!phi.dies() && !(phi.in_register() && phi.reg == source))
      move.add_move(phi.value, phi.reg, argument, source);
    passing_through.erase(phi.reg);
  }
  for (const Register reg : passing_through)
    if (const Register source = before.find(after[reg]); source != reg)
      move.add_move(after[reg], reg, after[reg], source);
  if (!move.operands.empty()) instructions.push_back(std::move(move));
}

}  // namespace

IdVector<blocks::LoopId, LoopDemands> measure_loops(const Allocation& allocation) {
  const blocks::Loops& loops = allocation.loops;
  IdVector<blocks::LoopId, LoopDemands> demands(loops.size());
  for (const Label label : allocation.code.labels()) {
    if (!loops.innermost(label)) continue;
    const LoopDemands block = measure_block(allocation, label);
    for (blocks::LoopId loop = loops.innermost(label); loop; loop = loops[loop].parent) {
      if (allocation.code[label].frequency < minor_share * allocation.code[loops[loop].header].frequency)
        continue;
      demands[loop].destroyed |= block.destroyed;
      for (const Bank bank : banks)
        demands[loop].most_live[bank] = std::max(demands[loop].most_live[bank], block.most_live[bank]);
    }
  }
  return demands;
}

void choose_entry_registers(Allocation& allocation, Label label, const LoopDemands* loop) {
  const blocks::Block& block = allocation.code.function[label];
  if (is_join(block)) return Join(allocation, label, loop).choose();
  if (label == blocks::entry || block.caught) return;
  RegisterFile& file = allocation.at_entry[label] = allocation.at_exit[block.predecessors.front()];
  for (const Register reg : file.occupied)
    if (!allocation.liveness.is_live_in(label, file[reg])) file.release(reg);
}

// Critical edges are split, so each predecessor of a join ends in a plain jump and can take the moves.
void connect_edges(Allocation& allocation) {
  for (const Label label : allocation.code.labels()) {
    const blocks::Block& block = allocation.code.function[label];
    if (!is_join(block)) continue;
    for (std::size_t edge = 0; edge < block.predecessors.size(); ++edge)
      connect_edge(allocation, block.predecessors[edge], label, edge);
  }
}

}  // namespace mincc::machine
