#include "knormal/conversion/layout.hpp"

#include <algorithm>

namespace mincc::knormal {
namespace {

using mono::Kind;

/// Past this, copying a value costs more than following a pointer to it.
constexpr std::size_t most_flat_slots = 4;
/// A declaration that contains itself this deep, at other arguments, may go on doing so for ever.
constexpr int most_open_instances = 3;
constexpr std::size_t byte_values = 256;

Layout single_slot(Kind kind) {
  if (kind == Kind::Int || kind == Kind::Char) return {{ir::Type::Int}};
  if (kind == Kind::Int32 || kind == Kind::Int64) return {{ir::Type::Word}};
  if (kind == Kind::Float) return {{ir::Type::Float}};
  return {.slots = {ir::Type::Ptr}, .pointer_slot = 0};
}

/// Of two constructors, the index of the only constant one.
std::optional<std::uint32_t> lone_constant(const std::vector<mono::Constructor>& constructors) {
  if (constructors.size() != 2) return std::nullopt;
  if (constructors[0].fields.empty() == constructors[1].fields.empty()) return std::nullopt;
  return constructors[0].fields.empty() ? 0 : 1;
}

/// An option may add its tag to the largest flat value. A choice between several kinds of data leaves slots
/// unused, so it gets fewer.
std::size_t most_slots_with_tag(const std::vector<mono::Constructor>& constructors) {
  const auto has_fields = [](const mono::Constructor& each) { return !each.fields.empty(); };
  return std::ranges::count_if(constructors, has_fields) > 1 ? most_flat_slots - 1 : most_flat_slots + 1;
}

/// Finds a slot of `type` that is not `taken`, or adds one. Different constructors thus share slots.
std::uint32_t take_slot(ir::Type type, ir::Types& slots, std::vector<bool>& taken) {
  std::uint32_t position = 0;
  while (position < slots.size() && (taken[position] || slots[position] != type)) ++position;
  if (position == slots.size()) slots.push_back(type);
  taken.resize(slots.size());
  taken[position] = true;
  return position;
}

}  // namespace

Layouts::Entry& Layouts::entry(mono::TypeId type) {
  if (type.index >= entries_.size()) entries_.resize(types_.size());
  return entries_[type.index];
}

const Layout& Layouts::of(mono::TypeId type) {
  Entry& known = entry(type);
  if (known.layout) return *known.layout;
  if (!types_[type].has_constructors()) return known.layout.emplace(single_slot(types_[type].kind));
  // To meet a type inside itself is to learn that it cannot be flat.
  if (!known.is_being_flattened && !must_be_boxed(type)) try_to_flatten(type);
  return known.layout ? *known.layout : known.layout.emplace(boxed(type));
}

bool Layouts::must_be_boxed(mono::TypeId type) {
  const mono::Type& about = types_[type];
  if (types_.is_enumeration(type)) return false;
  if (about.must_be_boxed || about.inline_tag || about.kind == Kind::Exception) return true;
  if (about.kind != Kind::Tuple && open_instances_[about.declaration] >= most_open_instances) return true;
  return std::ranges::any_of(types_.constructors(type), [&](const mono::Constructor& constructor) {
    return constructor.has_inline_record || constructor.fields.size() > 4 * most_flat_slots ||
           std::ranges::any_of(constructor.fields, [&](const mono::Field& field) {
             return field.is_mutable || field.type == type;
           });
  });
}

Layout Layouts::boxed(mono::TypeId type) {
  Layout layout{.slots = {ir::Type::Ptr}, .is_boxed = true, .pointer_slot = 0};
  const auto& constructors = types_.constructors(type);
  const bool is_exception = types_[type].kind == Kind::Exception;
  if (const auto constant = lone_constant(constructors); constant && !is_exception) {
    layout.test = Layout::Test::Null;
    layout.null_constructor = *constant;
  } else if (constructors.size() > 1) {
    layout.test = Layout::Test::Header;
  }
  return layout;
}

/// Leaves `type` without a layout if it turns out too large.
void Layouts::try_to_flatten(mono::TypeId type) {
  Entry& known = entry(type);
  const auto& constructors = types_.constructors(type);
  const int instances = types_[type].kind == Kind::Tuple ? 0 : 1;
  bool has_pointer = false;
  const auto is_never_null = [](const Layout& part) {
    return part.pointer_slot && part.test != Layout::Test::Null;
  };

  known.is_being_flattened = true;
  open_instances_[types_[type].declaration] += instances;
  for (const mono::Constructor& constructor : constructors)
    for (const mono::Field& field : constructor.fields) has_pointer |= is_never_null(of(field.type));
  open_instances_[types_[type].declaration] -= instances;
  known.is_being_flattened = false;
  if (known.layout) return;

  Layout layout;
  if (const auto constant = lone_constant(constructors); constant && has_pointer) {
    layout = {.test = Layout::Test::Null, .null_constructor = *constant};
  } else if (constructors.size() > 1) {
    layout = {.slots = {ir::Type::Int}, .test = Layout::Test::TagSlot};
  }

  const bool has_tag = layout.test == Layout::Test::TagSlot;
  const std::size_t most_slots = has_tag ? most_slots_with_tag(constructors) : most_flat_slots;
  std::map<std::uint32_t, Placement> placements;
  for (std::uint32_t index = 0; index < constructors.size(); ++index) {
    std::vector<bool> taken(layout.slots.size());
    if (has_tag) taken[0] = true;
    Placement& placement = placements[index];
    for (const mono::Field& field : constructors[index].fields) {
      const Layout& part = of(field.type);
      auto& positions = placement.fields.emplace_back();
      for (const ir::Type slot : part.slots) positions.push_back(take_slot(slot, layout.slots, taken));
      if (!has_tag && is_never_null(part)) layout.pointer_slot = positions[part.pointer_slot.value_or(0)];
    }
    if (layout.slots.size() > most_slots) return;
  }
  known.layout = std::move(layout);
  known.placements = std::move(placements);
}

Placement Layouts::place_in_object(const std::vector<mono::Field>& fields) {
  std::uint32_t next_pointer = 0, next_other = 0, size = 0;
  for (const mono::Field& field : fields) {
    next_other += std::ranges::count(of(field.type).slots, ir::Type::Ptr);
    size += of(field.type).slots.size();
  }
  Placement placement{.words = ir::Types(size)};
  for (const mono::Field& field : fields) {
    auto& positions = placement.fields.emplace_back();
    for (const ir::Type slot : of(field.type).slots) {
      positions.push_back(slot == ir::Type::Ptr ? next_pointer++ : next_other++);
      placement.words[positions.back()] = slot;
    }
  }
  return placement;
}

const Placement& Layouts::placement(mono::TypeId type, std::uint32_t constructor) {
  of(type);
  auto& placements = entry(type).placements;
  if (!placements.contains(constructor))
    placements[constructor] = place_in_object(types_.constructors(type)[constructor].fields);
  return placements[constructor];
}

mono::TypeId Layouts::element_type(mono::TypeId array) {
  return types_[array].kind == Kind::String ? types_.intern(Kind::Char) : types_[array].arguments[0];
}

const Placement& Layouts::element(mono::TypeId array) {
  auto& placements = entry(array).placements;
  if (placements.empty()) placements[0] = place_in_object({{element_type(array)}});
  return placements[0];
}

ir::Shape Layouts::element_shape(mono::TypeId array) {
  const mono::TypeId type = element_type(array);
  const ir::Types& slots = of(type).slots;
  const bool fits_a_byte = types_[type].kind == Kind::Char ||
                           (types_[type].kind == Kind::Variant && slots.size() == 1 &&
                            types_.constructors(type).size() <= byte_values && types_.is_enumeration(type));
  return {.mutability = ir::Mutability::Mutable,
          .element_bytes = static_cast<std::uint8_t>(fits_a_byte ? 1 : slots.size() * ir::word_bytes),
          .element_pointers = static_cast<std::uint8_t>(std::ranges::count(slots, ir::Type::Ptr))};
}

}  // namespace mincc::knormal
