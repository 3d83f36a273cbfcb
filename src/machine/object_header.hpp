// The size and the header word of an object, as docs/runtime.md lays them out.
#pragma once

#include "ir/instruction.hpp"

namespace mincc::machine {

inline std::int64_t tuple_header(std::int64_t tag, std::int64_t words, std::int64_t pointers) {
  constexpr std::int64_t most_pointers = 253, many_pointers = 255;
  if (pointers <= most_pointers) return 2 * tag | pointers << 16 | words << 24;
  return 2 * tag | many_pointers << 16 | words << 24 | pointers << 44;
}

/// With the length, and the zero that follows an array of bytes; without the header.
inline std::int64_t array_words(const ir::Shape& shape, std::int64_t length) {
  return shape.element_bytes == 1 ? 2 + length / ir::word_bytes
                                  : 1 + length * shape.element_bytes / ir::word_bytes;
}

inline std::int64_t array_header(const ir::Shape& shape, std::int64_t length) {
  constexpr std::int64_t pointer_array = 254;
  const std::int64_t words = array_words(shape, length);
  if (shape.element_pointers == 0) return tuple_header(0, words, 0);
  return 2 * (shape.element_bytes / ir::word_bytes + 128 * shape.element_pointers) | pointer_array << 16 |
         words << 24;
}

}  // namespace mincc::machine
