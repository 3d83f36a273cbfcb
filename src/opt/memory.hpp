// Places in memory, and whether two of them may overlap.
#pragma once

#include "blocks/def_use.hpp"
#include "opt/context.hpp"

namespace mincc::opt {

/// What a load reads or a store writes.
struct Place {
  ValueId base, index;
  ir::Access access;
  Type type;
  std::uint8_t bytes;

  friend bool operator==(const Place&, const Place&) = default;
};

inline bool is_load(const Instruction& instruction) {
  return instruction.opcode == Opcode::Ld || instruction.opcode == Opcode::BLd;
}
inline bool is_store(const Instruction& instruction) {
  return instruction.opcode == Opcode::St || instruction.opcode == Opcode::BSt;
}
inline bool is_allocation(const Instruction& instruction) {
  return instruction.opcode == Opcode::TupleAlloc || instruction.opcode == Opcode::ArrayAlloc;
}
inline bool is_new_object(const blocks::Definitions& definitions, ValueId value) {
  return definitions.instruction(value) && is_allocation(*definitions.instruction(value));
}
/// Which operand of a load or a store is its base. The index, if any, is the next.
inline std::size_t base_position(const Instruction& access) { return is_store(access) ? 1 : 0; }

Place place_of(const Function& function, const Instruction& access);

/// Tells places apart by their classes, their offsets, and where their objects come from.
class Aliasing {
 public:
  explicit Aliasing(const Function& function);
  bool may_overlap(const Place& a, const Place& b) const;

 private:
  bool are_distinct(ValueId a, ValueId b) const;

  const Function& function_;
  IdSet<ValueId> new_objects_, parameters_;
};

/// Whether reading a place is harmless wherever its base is at hand, whatever tests have been passed.
bool is_always_readable(const Place& place, const Function& function, const ir::Symbols& symbols);

}  // namespace mincc::opt
