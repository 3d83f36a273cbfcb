// Minor collection: copies what the stack and the remembered set reach in the nursery to the old space. It
// goes depth first, so a list or a tree ends up in the order in which programs walk it. The cost is that of
// the survivors and the stack; garbage is never touched.
#include <string.h>

#include "collector/heap.h"

typedef struct {
  Word* top;         ///< of the old space
  Object** pending;  ///< the top of the stack of copied fields that still point to the nursery
  Object** work_end;
} Copier;

enum { CHUNK_WORDS = 4 };

static inline void push_if_young(Object* field, void* context) {
  Copier* copier = context;
  if (!is_young(*field)) return;
  if (UNLIKELY(copier->pending == copier->work_end)) {
    mincc_grow(&mincc_work, mincc_work.bytes + 1);
    copier->work_end = (Object**)(WORK_START + mincc_work.bytes);
  }
  *copier->pending++ = field;
}

/// Returns the old copy of a young object, which it makes on the first visit.
static inline Object promote(Object young, Copier* copier) {
  const Word header = young[-1];
  if (header & 1) return (Object)(header - 1);
  const size_t words = header_words(header);
  Word* const start = copier->top;
  // Copying too much is quicker than counting, and the next object overwrites the excess.
  memcpy(start, young - 1, CHUNK_WORDS * sizeof(Word));
  for (size_t i = CHUNK_WORDS; i <= words; i += CHUNK_WORDS)
    memcpy(start + i, young - 1 + i, CHUNK_WORDS * sizeof(Word));
  const Object copy = start + 1;
  copier->top = copy + words;
  young[-1] = (Word)copy + 1;
  visit_fields(copy, header, push_if_young, copier);
  return copy;
}

__attribute__((noinline)) static void promote_all_reached(Object* field) {
  Copier copier = {mincc_old_top, (Object**)WORK_START, (Object**)(WORK_START + mincc_work.bytes)};
  for (;;) {
    *field = promote(*field, &copier);
    if (copier.pending == (Object**)WORK_START) break;
    field = *--copier.pending;
  }
  mincc_old_top = copier.top;
}

static inline void promote_root(Object* root, void* unused) {
  (void)unused;
  if (is_young(*root)) promote_all_reached(root);
}

size_t mincc_collect_minor(const Mutator* mutator) {
  for (Object** field = (Object**)REMEMBERED_START; field < mincc_remembered.next; field++)
    promote_root(*field, NULL);
  mincc_remembered.next = (Object**)REMEMBERED_START;
  return visit_stack(mutator, promote_root, NULL);
}
