// Allocation as a bump of the heap pointer and stores. Neighbouring objects share one bump and one check:
//     a = TupleAlloc x     becomes     reserve 32
//     b = TupleAlloc a                 St header, [hp + 16];  St x, [hp + 24];  a = hp + 24
//                                      St header, [hp];       St a, [hp + 8];   b = hp + 8
// A group ends wherever the runtime may look at the heap, since all its words must be written by then.
#include "machine/object_header.hpp"
#include "machine/select/expand.hpp"

namespace mincc::machine {
namespace {

using enum ir::Opcode;

constexpr std::int64_t largest_group_bytes = 1024, largest_inline_array_words = 17;

class AllocationExpander {
 public:
  AllocationExpander(ir::ValueTable& values, ValueId heap_pointer)
      : values_(values), heap_pointer_(heap_pointer) {}

  std::vector<ir::Instruction> expand(std::vector<ir::Instruction> body) {
    for (std::size_t position = 0; position < body.size(); ++position) {
      ir::Instruction& instruction = body[position];
      const std::int64_t bytes = inline_bytes(instruction);
      if (bytes == 0) {
        expanded_.push_back(std::move(instruction));
        continue;
      }
      location_ = instruction.location;
      if (unused_bytes_ == 0) reserve(group_bytes(std::span(body).subspan(position)));
      unused_bytes_ -= bytes;
      instruction.opcode == TupleAlloc ? fill_tuple(instruction) : fill_array(instruction);
      expanded_.push_back({.opcode = Add,
                           .results = instruction.results,
                           .operands = {heap_pointer_, word(unused_bytes_ + ir::word_bytes)},
                           .location = location_});
    }
    return std::move(expanded_);
  }

 private:
  ValueId word(std::int64_t n) { return values_.constant(ir::Constant::word(n)); }

  std::optional<std::int64_t> array_length(const ir::Instruction& array) const {
    const auto doubled = values_.as_constant(array.operands[0]);
    if (!doubled || doubled->bits < 0 || doubled->bits > largest_group_bytes) return std::nullopt;
    return doubled->bits / 2;
  }

  /// The size of the object with its header, or 0 unless `instruction` allocates one in line.
  std::int64_t inline_bytes(const ir::Instruction& instruction) const {
    if (instruction.opcode == TupleAlloc) return (1 + instruction.operands.size()) * ir::word_bytes;
    if (instruction.opcode != ArrayAlloc || !array_length(instruction)) return 0;
    const std::int64_t words = array_words(instruction.shape, *array_length(instruction));
    return words <= largest_inline_array_words ? (1 + words) * ir::word_bytes : 0;
  }

  std::int64_t group_bytes(std::span<const ir::Instruction> rest) const {
    std::int64_t total = inline_bytes(rest.front());
    for (const ir::Instruction& instruction : rest.subspan(1)) {
      const std::int64_t bytes = inline_bytes(instruction);
      const ir::Effects effects = ir::effects(instruction);
      const bool interrupts = effects.collects || effects.raises || ir::is_call(instruction.opcode);
      if (bytes == 0 ? interrupts : total + bytes > largest_group_bytes) break;
      total += bytes;
    }
    return total;
  }

  void reserve(std::int64_t bytes) {
    expanded_.push_back(
        {.opcode = TupleAlloc, .access = {static_cast<std::int32_t>(bytes)}, .location = location_});
    unused_bytes_ = bytes;
  }

  /// Word 0 is the header.
  void store(std::int64_t word_index, ValueId value) {
    expanded_.push_back({.opcode = St,
                         .operands = {value, heap_pointer_},
                         .access = {static_cast<std::int32_t>(unused_bytes_ + word_index * ir::word_bytes)},
                         .location = location_});
  }

  void fill_tuple(const ir::Instruction& tuple) {
    const ir::Values& fields = tuple.operands;
    const auto pointers =
        std::ranges::count_if(fields, [&](ValueId field) { return values_.type(field) == ir::Type::Ptr; });
    store(0, word(tuple_header(tuple.shape.tag, fields.size(), pointers)));
    for (std::size_t index = 0; index < fields.size(); ++index) store(1 + index, fields[index]);
  }

  void fill_array(const ir::Instruction& array) {
    const ir::Shape& shape = array.shape;
    const std::int64_t length = *array_length(array);
    store(0, word(array_header(shape, length)));
    store(1, array.operands[0]);
    for (std::int64_t element = 0; element < length; ++element)
      for (int pointer = 0; pointer < shape.element_pointers; ++pointer)
        store(2 + element * shape.element_bytes / ir::word_bytes + pointer, word(0));
    if (shape.element_bytes == 1) store(array_words(shape, length), word(0));
  }

  ir::ValueTable& values_;
  const ValueId heap_pointer_;
  std::vector<ir::Instruction> expanded_;
  std::int64_t unused_bytes_ = 0;  ///< of the current group
  Location location_;
};

}  // namespace

void expand_allocations(blocks::Function& function, ValueId heap_pointer) {
  const auto allocates = [](const ir::Instruction& instruction) {
    return instruction.opcode == TupleAlloc || instruction.opcode == ArrayAlloc;
  };
  for (blocks::Block& block : function.blocks)
    if (std::ranges::any_of(block.body, allocates))
      block.body = AllocationExpander(function.values, heap_pointer).expand(std::move(block.body));
}

}  // namespace mincc::machine
