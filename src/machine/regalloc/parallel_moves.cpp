// Parallel moves: puts simultaneous moves in an order that overwrites nothing before it is read.
//     a, b, c = b, a, a     becomes     c = a;  t = b;  b = a;  a = t
// A move is safe once no other move still reads its target. When none is safe, what is left is cycles, since
// each place is written only once, and one temporary opens each cycle. Linear time.
#include <utility>

#include "machine/regalloc/moves.hpp"

namespace mincc::machine {
namespace {

class Sequencer {
 public:
  Sequencer(Code& code, const Registers& registers) : code_(code), registers_(registers) {}

  void sequence_block(Block& block) {
    const auto needs_work = [&](const Instruction& instruction) {
      const auto& operands = instruction.operands;
      return instruction.is_move() && (operands.size() != 2 || place(operands[0]) == place(operands[1]));
    };
    if (std::ranges::none_of(block.instructions, needs_work)) return;
    sequence_.reserve(block.instructions.size() + 4);
    for (Instruction& instruction : block.instructions)
      needs_work(instruction) ? sequence(instruction) : sequence_.push_back(std::move(instruction));
    block.instructions = std::exchange(sequence_, {});
  }

 private:
  struct PlaceState {
    int readers = 0;
    const Operand* pending = nullptr;  ///< the target of the move that will write here; its source follows it
  };

  /// Registers, then one place for all constants, then slots.
  std::size_t place(const Operand& operand) const {
    if (operand.in_register()) return operand.reg;
    return code_.is_constant(operand.value) ? register_count
                                            : register_count + 1 + code_.slots[operand.value];
  }
  PlaceState& state(const Operand& operand) { return places_[place(operand)]; }

  void emit(const Operand& target, const Operand& source) {
    sequence_.push_back({.kind = Kind::Move, .location = location_});
    sequence_.back().add_move(target.value, target.reg, source.value, source.reg);
  }

  /// Makes the pending move into `target` if it is safe, and then those that become safe in turn.
  void drain(const Operand& target) {
    for (PlaceState* next = &state(target); next->pending && next->readers == 0;) {
      const Operand* pair = std::exchange(next->pending, nullptr);
      emit(pair[0], pair[1]);
      next = &state(pair[1]);
      --next->readers;
    }
  }

  void sequence(const Instruction& move) {
    location_ = move.location;
    std::vector<const Operand*> pairs;
    for (std::size_t index = 0; index < move.operands.size(); index += 2) {
      const Operand* pair = &move.operands[index];
      if (place(pair[0]) == place(pair[1])) continue;
      pairs.push_back(state(pair[0]).pending = pair);
      ++state(pair[1]).readers;
    }
    for (const Operand* pair : pairs) drain(pair[0]);
    for (const Operand* pair : pairs) {
      if (!std::exchange(state(pair[0]).pending, nullptr)) continue;
      const Operand spare = temporary(pair[1].value, move.live_after);
      emit(spare, pair[1]);
      --state(pair[1]).readers;
      drain(pair[1]);
      emit(pair[0], spare);
    }
  }

  Operand temporary(ValueId value, RegisterSet live) {
    for (const Register reg : registers_.allocatable[code_.bank(value)])
      if (!live.contains(reg)) return {.value = value, .reg = reg};
    if (!spare_slot_) {
      spare_slot_ = code_.function.values.variable(ir::Type::Word);
      code_.slots.grown(spare_slot_) = code_.slot_count++;
    }
    return {spare_slot_};
  }

  Code& code_;
  const Registers& registers_;
  std::vector<PlaceState> places_{register_count + 1 + code_.slot_count};
  std::vector<Instruction> sequence_;
  Location location_;
  ValueId spare_slot_;
};

}  // namespace

void sequence_moves(Code& code, const Registers& registers) {
  Sequencer sequencer(code, registers);
  for (Block& block : code.blocks) sequencer.sequence_block(block);
}

}  // namespace mincc::machine
