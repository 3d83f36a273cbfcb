// Data layout: the register-sized slots that hold a value of each type.
//
// A small immutable tuple, record or variant is *flat*: its slots are those of its fields, after a tag if it
// needs one. It is flat wherever it goes, so `(int * float) array` holds no pointers, and returning `Some x`
// allocates nothing. Anything else is *boxed*: one pointer to an object that holds the fields' slots.
#pragma once

#include <deque>
#include <map>

#include "ir/instruction.hpp"
#include "mono/types.hpp"

namespace mincc::knormal {

/// Where the fields of one constructor are: among the slots if it is flat, else among the object's words.
struct Placement {
  std::vector<std::vector<std::uint32_t>> fields;  ///< a position for each slot of each field
  ir::Types words;                                 ///< of the object; the Ptrs come first
};

struct Layout {
  /// How to tell which constructor made a value.
  enum class Test : std::uint8_t {
    None,     ///< there is only one
    TagSlot,  ///< slot 0 is its index
    Null,     ///< of two constructors, the constant one has null in `pointer_slot`
    Header,   ///< the object's tag is its index; constant constructors are static objects
  };

  ir::Types slots;
  bool is_boxed = false;
  Test test = Test::None;
  /// A Ptr slot that is never null, so that `option` can use null for None. With Test::Null, the one so used.
  std::optional<std::uint32_t> pointer_slot;
  std::uint32_t null_constructor = 0;
};

class Layouts {
 public:
  explicit Layouts(mono::Types& types) : types_(types) {}

  const Layout& of(mono::TypeId type);
  const Placement& placement(mono::TypeId type, std::uint32_t constructor);
  /// The place of an element in an array or string of type `array`, as a constructor of one field.
  const Placement& element(mono::TypeId array);
  ir::Shape element_shape(mono::TypeId array);
  mono::TypeId element_type(mono::TypeId array);

 private:
  struct Entry {
    std::optional<Layout> layout;
    bool is_being_flattened = false;
    std::map<std::uint32_t, Placement> placements;
  };

  Entry& entry(mono::TypeId type);
  bool must_be_boxed(mono::TypeId type);
  Layout boxed(mono::TypeId type);
  void try_to_flatten(mono::TypeId type);
  Placement place_in_object(const std::vector<mono::Field>& fields);

  mono::Types& types_;
  std::deque<Entry> entries_;
  std::map<std::uint32_t, int> open_instances_;  ///< of each declaration, among the types being flattened
};

}  // namespace mincc::knormal
