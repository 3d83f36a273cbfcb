// Minor collection: copies what the stack and the remembered set reach in the nursery to the old space. It
// goes depth first, so a list or a tree ends up in the order in which programs walk it. The cost is that of
// the survivors and the stack; garbage is never touched.
#include "collector/copy.h"
#include "collector/heap.h"

typedef struct {
  Word* top;         ///< of the old space
  Object** pending;  ///< the top of the stack of copied fields that still point to the nursery
  Object** work_end;
} Copier;

/// How many remembered fields ahead to fetch into the cache.
enum { LOOKAHEAD = 8 };

static inline void push_if_young(Object* field, void* context) {
  Copier* copier = context;
  if (!is_young(*field)) return;
  if (UNLIKELY(copier->pending == copier->work_end)) {
    mincc_grow(&mincc_work, mincc_work.bytes + 1);
    copier->work_end = (Object**)(WORK_START + mincc_work.bytes);
  }
  __builtin_prefetch(*field - 1);
  *copier->pending++ = field;
}

/// Returns the old copy of a young object, which it makes on the first visit.
static inline Object promote(Object young, Copier* copier) {
  const Word header = young[-1];
  if (is_forwarded(header)) return forwarding_address(header);
  const Object copy = evacuate(young, header, &copier->top);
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
  for (Object** entry = (Object**)REMEMBERED_START; entry < mincc_remembered.next; entry++) {
    if (entry + 2 * LOOKAHEAD < mincc_remembered.next) {
      __builtin_prefetch(entry[2 * LOOKAHEAD]);
      __builtin_prefetch(*entry[LOOKAHEAD] - 1);
    }
    promote_root(*entry, NULL);
  }
  mincc_remembered.next = (Object**)REMEMBERED_START;
  return visit_stack(mutator, promote_root, NULL);
}
