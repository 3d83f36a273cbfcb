#include "opt/memory.hpp"

#include <boost/variant/get.hpp>
#include <numeric>

namespace mincc::opt {
namespace {

/// Whether the offsets alone keep two places apart. That holds whatever their bases, because every pointer
/// points to the start of an object.
bool offsets_differ(const Place& a, const Place& b) {
  const std::int64_t distance = std::int64_t{b.access.offset} - a.access.offset;
  if (a.index == b.index && a.access.scale == b.access.scale)
    return distance >= a.bytes || -distance >= b.bytes;
  // Different fields of the elements of an array never meet.
  const std::int64_t stride = std::gcd(a.access.scale, b.access.scale);
  if (stride == 0) return false;
  const std::int64_t within = (distance % stride + stride) % stride;
  return within >= a.bytes && stride - within >= b.bytes;
}

}  // namespace

Place place_of(const Function& function, const Instruction& access) {
  const std::size_t base = base_position(access);
  const bool is_word = access.opcode == Opcode::Ld || access.opcode == Opcode::St;
  return {access.operands[base], access.access.scale != 0 ? access.operands[base + 1] : ValueId(),
          access.access, function.values.type(is_store(access) ? access.operands[0] : access.result()),
          static_cast<std::uint8_t>(is_word ? ir::word_bytes : 1)};
}

Aliasing::Aliasing(const Function& function) : function_(function) {
  for (const ValueId parameter : function.parameters) parameters_.insert(parameter);
  for (const Block& block : function.blocks)
    for (const Instruction& instruction : block.body)
      if (is_allocation(instruction)) new_objects_.insert(instruction.result());
}

bool Aliasing::may_overlap(const Place& a, const Place& b) const {
  return a.access.alias == b.access.alias && !offsets_differ(a, b) &&
         (a.base == b.base || !are_distinct(a.base, b.base));
}

/// Whether two different values are sure to point to different objects.
bool Aliasing::are_distinct(ValueId a, ValueId b) const {
  if (new_objects_.contains(b)) std::swap(a, b);
  if (!new_objects_.contains(a)) return function_.values.is_constant(a) && function_.values.is_constant(b);
  return new_objects_.contains(b) || parameters_.contains(b) || function_.values.is_constant(b);
}

bool is_always_readable(const Place& place, const Function& function, const ir::Symbols& symbols) {
  const SymbolId symbol = symbol_value(function, place.base);
  const std::int64_t offset = place.access.offset;
  if (!symbol || place.index || offset < 0) return false;
  if (const auto* tuple = boost::get<ir::StaticTuple>(&symbols[symbol].contents)) {
    const std::size_t field = offset / ir::word_bytes;
    return field < tuple->fields.size() && tuple->fields[field].type == place.type;
  }
  const auto* array = boost::get<ir::StaticArray>(&symbols[symbol].contents);
  if (!array || (place.type == Type::Ptr &&
                 array->shape.element_pointers * ir::word_bytes != array->shape.element_bytes))
    return false;
  return offset >= ir::elements_offset &&
         offset + place.bytes <= ir::elements_offset + array->length * array->shape.element_bytes;
}

}  // namespace mincc::opt
