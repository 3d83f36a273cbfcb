// The instructions that make, read and change data, given its layout.
#pragma once

#include <map>
#include <span>

#include "knormal/conversion/emitter.hpp"
#include "knormal/conversion/layout.hpp"

namespace mincc::knormal {

/// A field of a value that is known to come from a given constructor.
struct FieldName {
  mono::TypeId type;
  std::uint32_t constructor = 0, index = 0;
};

class Objects {
 public:
  Objects(mono::Types& types, Layouts& layouts, Emitter& emitter)
      : types_(types), layouts_(layouts), emitter_(emitter) {}

  ir::Values construct(mono::TypeId type, std::uint32_t constructor, std::span<const ir::Values> fields);
  ir::Values project(FieldName field, const ir::Values& object);
  void assign(FieldName field, ir::ValueId object, const ir::Values& value);
  /// The index of the constructor that made `value`.
  ir::ValueId tag(mono::TypeId type, const ir::Values& value);

  /// An object with blank fields, and the stores that later make it a copy of `model`.
  ir::ValueId reserve(mono::TypeId type, std::uint32_t constructor);
  void fill(mono::TypeId type, std::uint32_t constructor, ir::ValueId object, ir::ValueId model);

  ir::ValueId length(ir::ValueId array);
  ir::ValueId create(mono::TypeId type, ir::ValueId length);
  ir::Values get(mono::TypeId type, ir::ValueId array, ir::ValueId index);
  void set(mono::TypeId type, ir::ValueId array, ir::ValueId index, const ir::Values& element);
  ir::Access element_access(mono::TypeId type, std::uint32_t word = 0);

 private:
  const mono::Constructor& about(mono::TypeId type, std::uint32_t constructor) {
    return types_.constructors(type)[constructor];
  }
  ir::AliasClass alias_class(mono::TypeId type, std::uint32_t part);
  ir::Access field_access(FieldName field, std::uint32_t word);
  ir::Shape shape(mono::TypeId type, std::uint32_t constructor);
  ir::ValueId constant_object(mono::TypeId type, std::uint32_t constructor);

  mono::Types& types_;
  Layouts& layouts_;
  Emitter& emitter_;
  std::map<std::pair<mono::TypeId, std::uint32_t>, ir::AliasClass> alias_classes_;
  std::map<std::pair<mono::TypeId, std::uint32_t>, ir::ValueId> constant_objects_;
};

}  // namespace mincc::knormal
