// x86-64: the forms that an operand can take.
#pragma once

#include "machine/select/selection.hpp"

namespace mincc::target::x86 {

inline bool fits_32_bits(std::int64_t n) { return n == static_cast<std::int32_t>(n); }

/// The number, if `value` is one that fits an immediate even when negated.
std::optional<std::int64_t> small_number(const machine::Selection& selection, ir::ValueId value);
/// `$5` or `$ml.table`, if `value` can be written so.
std::optional<std::string> immediate(machine::Selection& selection, ir::ValueId value);

/// The memory operand of a load or a store.
std::string address(machine::Selection& selection, const ir::Instruction& access);

/// Whether `register_or_memory` would fold a load.
bool is_load(const machine::Selection& selection, ir::ValueId value);
/// The address of the load that yields `value`, or else wherever `value` is.
std::string register_or_memory(machine::Selection& selection, ir::ValueId value);
/// The same, or an immediate.
std::string any_source(machine::Selection& selection, ir::ValueId value);

/// A value as `index * scale`, for a scale that an address can have.
struct Scaled {
  ir::ValueId index;
  std::int64_t scale;
};
Scaled scaled(const machine::Selection& selection, ir::ValueId value, std::int64_t scale = 1);

}  // namespace mincc::target::x86
