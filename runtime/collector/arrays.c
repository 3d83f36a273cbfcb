// Arrays and strings, whose size is known only at run time.
#include <string.h>

#include "collector/heap.h"
#include "glue/glue.h"

/// A larger array is worth the slow path, which may put it straight into the old space.
#define QUICK_ARRAY_WORDS (4 * KIB)

static inline Object initialise(Word* start, size_t words, Word doubled_length, Word shape) {
  const size_t element_bytes = shape & 0xff, pointers = shape >> 8;
  const Object array = start + 1;
  array[0] = doubled_length;
  if (element_bytes == 1) array[words - 1] = 0;
  if (pointers == 0) {
    *start = make_header(0, 0, words);
    return array;
  }
  *start = pointer_array_header(element_bytes / sizeof(Word), pointers, words);
  return (Object)memset(array + 1, 0, (words - 1) * sizeof(Word)) - 1;
}

__attribute__((noinline)) static Object new_array_slowly(size_t words, Word doubled_length, Word shape,
                                                         const char* return_address, char* stack_pointer) {
  const Mutator mutator = {.position = {return_address, stack_pointer}};
  return initialise(mincc_allocate_slowly(&mutator, 1 + words), words, doubled_length, shape);
}

Object mincc_new_array(Word doubled_length, Word shape, const char* return_address, char* stack_pointer) {
  const size_t element_bytes = shape & 0xff;
  // The length, then the elements; bytes are followed by one to eight zeros.
  const size_t words = 1 + doubled_length / 2 * element_bytes / sizeof(Word) + (element_bytes == 1);
  Word* const start = mincc_heap_pointer - (1 + words);
  if (UNLIKELY(words > QUICK_ARRAY_WORDS || !is_young(start) || mincc_request != NO_REQUEST))
    return new_array_slowly(words, doubled_length, shape, return_address, stack_pointer);
  mincc_heap_pointer = start;
  return initialise(start, words, doubled_length, shape);
}

/// ArrayCopy without pointers. The arrays are given by their first elements, and the rest in bytes.
void mincc_copy_bytes(const char* source, long from, char* target, long to, long count) {
  memmove(target + to, source + from, count);
}
