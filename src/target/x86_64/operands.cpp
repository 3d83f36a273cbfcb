#include "target/x86_64/operands.hpp"

namespace mincc::target::x86 {

using ir::Opcode;
using ir::ValueId;
using machine::Selection;

std::optional<std::int64_t> small_number(const Selection& selection, ValueId value) {
  const auto n = selection.bits(value);
  return n && fits_32_bits(*n) && fits_32_bits(-*n) ? n : std::nullopt;
}

std::optional<std::string> immediate(Selection& selection, ValueId value) {
  const auto constant = selection.constant(value);
  if (!constant || !fits_32_bits(constant->bits)) return std::nullopt;
  return "$" + selection.symbols().expression(*constant);
}

Scaled scaled(const Selection& selection, ValueId value, std::int64_t scale) {
  const ir::Instruction* shift = selection.producer(Opcode::SLL, value);
  const std::int64_t count = shift ? selection.bits(shift->operands[1]).value_or(0) : 0;
  if (count < 1 || count > 3 || scale << count > 8) return {value, scale};
  return {shift->operands[0], scale << count};
}

std::string address(Selection& selection, const ir::Instruction& access) {
  const bool has_index = access.access.scale != 0;
  const ValueId base = access.operands[access.operands.size() - (has_index ? 2 : 1)];
  std::string index;
  if (has_index) {
    const Scaled parts = scaled(selection, access.operands.back(), access.access.scale);
    index = fmt::format(",{},{}", selection.use(parts.index), parts.scale);
  }
  if (auto constant = selection.constant(base); constant && constant->symbol) {
    constant->bits += access.access.offset;
    return fmt::format("{}({})", selection.symbols().expression(*constant), has_index ? index : "%rip");
  }
  const std::string offset = access.access.offset == 0 ? "" : std::to_string(access.access.offset);
  return offset + "(" + selection.use(base) + index + ")";
}

bool is_load(const Selection& selection, ValueId value) {
  return selection.producer(Opcode::Ld, value) != nullptr;
}

std::string register_or_memory(Selection& selection, ValueId value) {
  const ir::Instruction* load = selection.producer(Opcode::Ld, value);
  return load ? address(selection, *load) : selection.use_anywhere(value);
}

std::string any_source(Selection& selection, ValueId value) {
  const auto text = immediate(selection, value);
  return text ? *text : register_or_memory(selection, value);
}

}  // namespace mincc::target::x86
