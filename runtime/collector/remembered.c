// The remembered set. The write barrier appends to it in assembly; this file deals with its filling up, and
// with the stores that copying an array makes.
#include <string.h>

#include "collector/heap.h"
#include "glue/glue.h"

#define FIRST_CAPACITY (8 * KIB)

struct Remembered mincc_remembered = {(Object**)REMEMBERED_START, (Object**)REMEMBERED_START};

static Object** const first = (Object**)REMEMBERED_START;

/// Drops repeated entries, and fields that are no longer young. Bit 0 of a field says that it was seen.
static void drop_needless_entries(void) {
  Object** kept = first;
  for (Object** entry = first; entry < mincc_remembered.next; entry++) {
    Word* field = (Word*)*entry;
    if (!is_young((Object)*field) || *field & 1) continue;
    *field |= 1;
    *kept++ = *entry;
  }
  for (Object** entry = first; entry < kept; entry++) *(Word*)*entry -= 1;
  mincc_remembered.next = kept;
}

// A loop may store for ever without allocating, so it cannot wait for a collection to make room.
void mincc_make_room_to_remember(void) {
  static Region region = {.start = REMEMBERED_START};
  drop_needless_entries();
  const size_t capacity = larger(FIRST_CAPACITY, 4 * (mincc_remembered.next - first));
  mincc_remembered.end = first + larger(capacity, mincc_remembered.end - first);
  mincc_grow(&region, capacity * sizeof *first);
}

static inline void remember_if_young(Object* field, void* unused) {
  (void)unused;
  if (!is_young(*field)) return;
  if (UNLIKELY(mincc_remembered.next == mincc_remembered.end)) mincc_make_room_to_remember();
  *mincc_remembered.next++ = field;
}

/// ArrayCopy, for elements with pointers. The arrays are given by their first elements.
void mincc_copy_pointers(const Word* source, long from, Word* target, long to, long count) {
  if (count == 0) return;
  const Word header = target[-2];
  const size_t stride = element_words(header);
  Word* const start = target + to * stride;
  memmove(start, source + from * stride, count * stride * sizeof(Word));
  if (!is_young(target)) visit_elements(header, start, start + count * stride, remember_if_young, NULL);
}
