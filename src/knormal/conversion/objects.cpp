#include "knormal/conversion/objects.hpp"

#include <algorithm>

namespace mincc::knormal {

using ir::Opcode;
using Test = Layout::Test;

ir::AliasClass Objects::alias_class(mono::TypeId type, std::uint32_t part) {
  ir::AliasClass& alias = alias_classes_[{types_.representative(type), part}];
  if (!alias) alias = emitter_.program.new_alias_class();
  return alias;
}

// ---- Tuples, records and variants

ir::Access Objects::field_access(FieldName field, std::uint32_t word) {
  const bool is_mutable = about(field.type, field.constructor).fields[field.index].is_mutable;
  return {.offset = static_cast<std::int32_t>(word) * ir::word_bytes,
          .alias = is_mutable ? alias_class(field.type, word) : ir::immutable};
}

ir::Shape Objects::shape(mono::TypeId type, std::uint32_t constructor) {
  const bool has_identity = types_[type].must_be_boxed ||
                            std::ranges::any_of(about(type, constructor).fields, &mono::Field::is_mutable);
  return {.tag = static_cast<std::uint16_t>(types_[type].inline_tag.value_or(constructor)),
          .mutability = has_identity ? ir::Mutability::Mutable : ir::Mutability::Immutable};
}

ir::ValueId Objects::constant_object(mono::TypeId type, std::uint32_t constructor) {
  ir::ValueId& object = constant_objects_[{types_.representative(type), constructor}];
  if (!object) {
    const ir::StaticTuple contents{.shape = {.tag = static_cast<std::uint16_t>(constructor)}};
    object = emitter_.address({about(type, constructor).name, contents});
  }
  return object;
}

ir::Values Objects::construct(mono::TypeId type, std::uint32_t constructor,
                              std::span<const ir::Values> fields) {
  const Layout& layout = layouts_.of(type);
  if (about(type, constructor).has_inline_record) return fields[0];
  if (fields.empty() && layout.test == Test::Header) return {constant_object(type, constructor)};
  if (fields.empty() && layout.test == Test::Null) return emitter_.zeros(layout.slots);

  const Placement& placement = layouts_.placement(type, constructor);
  ir::Values parts = emitter_.zeros(layout.is_boxed ? placement.words : layout.slots);
  if (layout.test == Test::TagSlot) parts[0] = emitter_.number(ir::Type::Int, constructor);
  for (std::size_t field = 0; field < fields.size(); ++field)
    for (std::size_t slot = 0; slot < fields[field].size(); ++slot)
      parts[placement.fields[field][slot]] = fields[field][slot];
  if (!layout.is_boxed) return parts;
  return {emitter_.compute(
      ir::Type::Ptr, {.opcode = Opcode::TupleAlloc, .operands = parts, .shape = shape(type, constructor)})};
}

ir::Values Objects::project(FieldName field, const ir::Values& object) {
  if (about(field.type, field.constructor).has_inline_record) return object;
  const Placement& placement = layouts_.placement(field.type, field.constructor);
  const bool is_boxed = layouts_.of(field.type).is_boxed;
  ir::Values value;
  for (const std::uint32_t position : placement.fields[field.index]) {
    if (is_boxed) {
      const ir::Instruction load{
          .opcode = Opcode::Ld, .operands = object, .access = field_access(field, position)};
      value.push_back(emitter_.compute(placement.words[position], load));
    } else {
      value.push_back(object[position]);
    }
  }
  return value;
}

void Objects::assign(FieldName field, ir::ValueId object, const ir::Values& value) {
  const auto& words = layouts_.placement(field.type, field.constructor).fields[field.index];
  for (std::size_t slot = 0; slot < words.size(); ++slot)
    emitter_.perform({.opcode = Opcode::St,
                      .operands = {value[slot], object},
                      .access = field_access(field, words[slot])});
}

ir::ValueId Objects::tag(mono::TypeId type, const ir::Values& value) {
  const Layout& layout = layouts_.of(type);
  if (layout.test == Test::None) return emitter_.number(ir::Type::Int, 0);
  if (layout.test == Test::TagSlot) return value[0];
  if (layout.test == Test::Header) return emitter_.compute(ir::Type::Int, Opcode::Tag, value);
  return emitter_.compute(
      ir::Type::Int,
      {.opcode = Opcode::Comp,
       .operands = {value[layout.pointer_slot.value_or(0)], emitter_.number(ir::Type::Ptr, 0)},
       .condition = layout.null_constructor == 0 ? ir::Condition::NotEqual : ir::Condition::Equal});
}

ir::ValueId Objects::reserve(mono::TypeId type, std::uint32_t constructor) {
  if (about(type, constructor).has_inline_record) return reserve(about(type, constructor).fields[0].type, 0);
  ir::Instruction allocation{.opcode = Opcode::TupleAlloc,
                             .operands = emitter_.zeros(layouts_.placement(type, constructor).words),
                             .shape = shape(type, constructor)};
  allocation.shape.mutability = ir::Mutability::Open;
  return emitter_.compute(ir::Type::Ptr, allocation);
}

void Objects::fill(mono::TypeId type, std::uint32_t constructor, ir::ValueId object, ir::ValueId model) {
  const mono::Constructor& made_by = about(type, constructor);
  if (made_by.has_inline_record) return fill(made_by.fields[0].type, 0, object, model);
  for (std::uint32_t index = 0; index < made_by.fields.size(); ++index)
    assign({type, constructor, index}, object, project({type, constructor, index}, {model}));
}

// ---- Arrays and strings

ir::ValueId Objects::length(ir::ValueId array) {
  return emitter_.compute(ir::Type::Int, {.opcode = Opcode::Ld,
                                          .operands = {array},
                                          .access = {.offset = ir::length_offset, .is_length = true}});
}

ir::ValueId Objects::create(mono::TypeId type, ir::ValueId length) {
  return emitter_.compute(
      ir::Type::Ptr,
      {.opcode = Opcode::ArrayAlloc, .operands = {length}, .shape = layouts_.element_shape(type)});
}

ir::Access Objects::element_access(mono::TypeId type, std::uint32_t word) {
  // Strings are arrays of characters, and the library converts between the two for free.
  const mono::TypeId array = types_.intern(mono::Kind::Array, {layouts_.element_type(type)});
  return {.offset = ir::elements_offset + static_cast<std::int32_t>(word) * ir::word_bytes,
          .scale = layouts_.element_shape(type).element_bytes,
          .alias = alias_class(array, 0)};
}

ir::Values Objects::get(mono::TypeId type, ir::ValueId array, ir::ValueId index) {
  const Placement& placement = layouts_.element(type);
  ir::Values element;
  for (const std::uint32_t word : placement.fields[0]) {
    const ir::Access access = element_access(type, word);
    element.push_back(
        emitter_.compute(placement.words[word], {.opcode = access.scale == 1 ? Opcode::BLd : Opcode::Ld,
                                                 .operands = {array, index},
                                                 .access = access}));
  }
  return element;
}

void Objects::set(mono::TypeId type, ir::ValueId array, ir::ValueId index, const ir::Values& element) {
  const auto& words = layouts_.element(type).fields[0];
  for (std::size_t slot = 0; slot < words.size(); ++slot) {
    const ir::Access access = element_access(type, words[slot]);
    emitter_.perform({.opcode = access.scale == 1 ? Opcode::BSt : Opcode::St,
                      .operands = {element[slot], array, index},
                      .access = access});
  }
}

}  // namespace mincc::knormal
