// Major collection: marks the live objects, then slides them down over the garbage, in place and in order.
// A bitmap has one bit for each live word, so an object's new address is the number of bits before its own,
// and one pass both moves objects and corrects their fields. The cost is linear in the live data, plus a bit
// for each word.
//
// Marking promotes the young objects that it meets. It has no use for the remembered set, so unlike a minor
// collection it does not keep what only dead objects point to, such as the consumed part of a lazy stream.
#include "collector/copy.h"
#include "collector/heap.h"

enum { BLOCK_WORDS = 64 };
/// Objects were promoted in about the order in which they are marked, so what lies ahead is worth fetching.
enum { LOOKAHEAD_WORDS = 32 };

/// Describes BLOCK_WORDS words of the old space.
typedef struct {
  uint64_t live;
  Word* destination;  ///< of the first live word
} Block;

static Block* const blocks = (Block*)MARKS_START;
static Word* const old_space = (Word*)OLD_START;

static inline uint64_t bits_below(size_t count) { return ((uint64_t)1 << count) - 1; }

static inline bool is_marked(size_t index) {
  return blocks[index / BLOCK_WORDS].live >> index % BLOCK_WORDS & 1;
}

static inline void mark_words(size_t index, size_t count) {
  Block* block = &blocks[index / BLOCK_WORDS];
  size_t first = index % BLOCK_WORDS;
  while (UNLIKELY(first + count >= BLOCK_WORDS)) {
    block++->live |= ~bits_below(first);
    count -= BLOCK_WORDS - first;
    first = 0;
  }
  block->live |= bits_below(count) << first;
}

typedef struct {
  Object *pending, *work_end;  ///< a stack of old objects that are live, and may not be marked yet
  Word* top;                   ///< of the old space
} Marker;

static inline void reach(Object* field, void* context) {
  Marker* marker = context;
  Object object = *field;
  if (is_static(object)) return;
  if (is_young(object)) {
    const Word header = object[-1];
    object = is_forwarded(header) ? forwarding_address(header) : evacuate(object, header, &marker->top);
    *field = object;
  }
  if (UNLIKELY(marker->pending == marker->work_end)) {
    mincc_grow(&mincc_work, mincc_work.bytes + 1);
    marker->work_end = (Object*)(WORK_START + mincc_work.bytes);
  }
  __builtin_prefetch(object - 1);
  *marker->pending++ = object;
}

static void mark_all_reached(Object* root, void* unused) {
  (void)unused;
  Marker marker = {(Object*)WORK_START, (Object*)(WORK_START + mincc_work.bytes), mincc_old_top};
  reach(root, &marker);
  while (marker.pending > (Object*)WORK_START) {
    const Object object = *--marker.pending;
    const size_t index = object - 1 - old_space;
    if (is_marked(index)) continue;
    __builtin_prefetch(object + LOOKAHEAD_WORDS);
    const Word header = object[-1];
    mark_words(index, 1 + header_words(header));
    visit_fields(object, header, reach, &marker);
  }
  mincc_old_top = marker.top;
}

/// Returns the new top of the old space.
static Word* plan_moves(size_t block_count) {
  Word* destination = old_space;
  for (Block* block = blocks; block < blocks + block_count; block++) {
    block->destination = destination;
    destination += __builtin_popcountll(block->live);
  }
  return destination;
}

/// The first word from `index` on whose mark is `marked`, or else `end`.
static inline size_t find_mark(size_t index, size_t end, bool marked) {
  const uint64_t flip = marked ? 0 : ~(uint64_t)0;
  for (; index < end; index = (index / BLOCK_WORDS + 1) * BLOCK_WORDS) {
    const uint64_t found = (blocks[index / BLOCK_WORDS].live ^ flip) >> index % BLOCK_WORDS;
    if (found) return index + __builtin_ctzll(found);
  }
  return end;
}

/// Objects before `first_gap` stay where they are.
static inline void correct_field(Object* field, void* first_gap) {
  if (*field <= (Object)first_gap) return;
  const size_t index = *field - 1 - old_space;
  const Block* block = &blocks[index / BLOCK_WORDS];
  *field = block->destination + __builtin_popcountll(block->live & bits_below(index % BLOCK_WORDS)) + 1;
}

static void slide(size_t end, Word* first_gap) {
  Word* destination = old_space;
  for (size_t run = find_mark(0, end, true); run < end;) {
    const size_t run_end = find_mark(run, end, false);
    for (Word* header = old_space + run; header < old_space + run_end; header += 1 + header_words(*header))
      visit_fields(header + 1, *header, correct_field, first_gap);
    if (destination != old_space + run) memmove(destination, old_space + run, (run_end - run) * sizeof(Word));
    destination += run_end - run;
    run = find_mark(run_end, end, true);
  }
}

static size_t blocks_for(size_t bytes) { return bytes / sizeof(Word) / BLOCK_WORDS + 1; }

size_t mincc_mark(const Mutator* mutator, size_t young_bytes) {
  static Region marks = {.start = MARKS_START};
  const size_t bytes = blocks_for(old_bytes() + young_bytes) * sizeof(Block);
  mincc_grow(&marks, bytes);
  memset(blocks, 0, bytes);
  mincc_remembered.next = (Object**)REMEMBERED_START;
  return visit_roots(mutator, mark_all_reached, NULL);
}

void mincc_compact(const Mutator* mutator, size_t tolerated_bytes) {
  const size_t end = mincc_old_top - old_space;
  Word* const new_top = plan_moves(blocks_for(old_bytes()));
  if ((mincc_old_top - new_top) * sizeof(Word) <= tolerated_bytes) return;
  Word* const first_gap = old_space + find_mark(0, end, false);
  visit_roots(mutator, correct_field, first_gap);
  slide(end, first_gap);
  mincc_old_top = new_top;
}
