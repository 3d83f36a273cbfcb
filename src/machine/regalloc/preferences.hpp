// Preferences: which register would save each value a move. This is how the allocator coalesces.
//
// A value wishes for the fixed register of a call or return that reads it, or to be with a partner: the Phi
// or the tied result that it flows into. It keeps away from the registers that calls destroy during its life,
// and from those that other values will wish for meanwhile.
#pragma once

#include "machine/regalloc/liveness.hpp"

namespace mincc::machine {

class Preferences {
 public:
  struct Wish {
    Register fixed = no_register;
    ValueId partner;
    float weight = 0;  ///< how often the move would run
  };

  /// Needs `next_use` in the operands.
  Preferences(const Code& code, const Liveness& liveness, const Registers& registers);

  const Wish& wish(ValueId value) const { return values_[value].wish; }
  RegisterSet destroyed_during(ValueId value) const { return values_[value].destroyed; }
  /// The register that the wish of `value` leads to; maybe none.
  Register goal(ValueId value) const;
  /// The register that `value` last had, or else its goal.
  Register favourite(ValueId value) const;
  /// The best of `free`, which is not empty. Takes one of `spare` only if nothing else is as good.
  Register choose(ValueId value, RegisterSet free, RegisterSet spare = {}) const;
  void note_choice(ValueId value, Register reg) { values_[value].chosen = reg; }

 private:
  struct Entry {
    Wish wish;
    Register chosen = no_register;
    RegisterSet destroyed, wanted_by_others;
  };
  class Demands;

  void add_wish(ValueId value, const Wish& wish);
  void add_wishes(const Instruction& instruction, float frequency);
  void scan(Label label, const Liveness& liveness);

  const Code& code_;
  const Registers& registers_;
  const RegisterSet allocatable_;
  IdVector<ValueId, Entry> values_;
  IdVector<ValueId, std::uint32_t> last_use_;  ///< an index in the block being scanned
};

}  // namespace mincc::machine
