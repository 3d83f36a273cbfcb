// The layout of an object (docs/runtime.md).
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/// For a function that takes a function, so that each use becomes a loop of its own with no indirect call.
#define SPECIALISED static inline __attribute__((always_inline))

typedef uint64_t Word;
/// The address of an object's first field. The header is at index -1.
typedef Word* Object;

/// In place of a count of pointer fields.
enum { POINTER_ARRAY = 254, MANY_POINTERS = 255 };

static inline Word make_header(Word low_bits, Word pointers, Word words) {
  return low_bits | pointers << 16 | words << 24;
}

static inline size_t header_pointers(Word header) { return header >> 16 & 0xff; }

/// The number of words after the header.
static inline size_t header_words(Word header) {
  return UNLIKELY(header_pointers(header) == MANY_POINTERS) ? header >> 24 & 0xfffff : header >> 24;
}

static inline Word pointer_array_header(Word element_words, Word element_pointers, Word words) {
  return make_header(2 * (element_words + 128 * element_pointers), POINTER_ARRAY, words);
}
static inline size_t element_words(Word header) { return header >> 1 & 127; }
static inline size_t element_pointers(Word header) { return header >> 8 & 0xff; }

typedef void Visitor(Object* field, void* context);

/// Visits the pointer fields of the array elements from `first` up to `end`.
SPECIALISED void visit_elements(Word header, Word* first, Word* end, Visitor visit, void* context) {
  const size_t stride = element_words(header), pointers = element_pointers(header);
  if (stride == pointers) {
    for (Word* field = first; field < end; field++) visit((Object*)field, context);
    return;
  }
  for (Word* element = first; element < end; element += stride)
    for (size_t i = 0; i < pointers; i++) visit((Object*)element + i, context);
}

/// Visits the pointer fields of an object. A tuple's come last first, so that a stack yields them in order.
SPECIALISED void visit_fields(Object object, Word header, Visitor visit, void* context) {
  size_t pointers = header_pointers(header);
  if (UNLIKELY(pointers >= POINTER_ARRAY)) {
    if (pointers == POINTER_ARRAY) {
      visit_elements(header, object + 1, object + header_words(header), visit, context);
      return;
    }
    pointers = header >> 44;
  }
  while (pointers > 0) visit((Object*)object + --pointers, context);
}
