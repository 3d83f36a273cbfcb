// Major collection: marks the live old objects, then slides them down over the garbage, in place and in
// order. A bitmap has one bit for each live word, so an object's new address is the number of bits before its
// own, and one pass both moves objects and corrects their fields. The cost is linear in the live data, plus a
// bit for each word.
#include <string.h>

#include "collector/heap.h"

enum { BLOCK_WORDS = 64 };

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
  Object *top, *end;
} MarkStack;

static inline void push_if_old(Object* field, void* context) {
  MarkStack* stack = context;
  if (!is_old(*field)) return;
  if (UNLIKELY(stack->top == stack->end)) {
    mincc_grow(&mincc_work, mincc_work.bytes + 1);
    stack->end = (Object*)(WORK_START + mincc_work.bytes);
  }
  *stack->top++ = *field;
}

static void mark_all_reached(Object* root, void* unused) {
  (void)unused;
  MarkStack stack = {(Object*)WORK_START, (Object*)(WORK_START + mincc_work.bytes)};
  push_if_old(root, &stack);
  while (stack.top > (Object*)WORK_START) {
    const Object object = *--stack.top;
    const size_t index = object - 1 - old_space;
    if (is_marked(index)) continue;
    const Word header = object[-1];
    mark_words(index, 1 + header_words(header));
    visit_fields(object, header, push_if_old, &stack);
  }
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

void mincc_collect_major(const Mutator* mutator) {
  static Region marks = {MARKS_START, 0};
  const size_t end = mincc_old_top - old_space, block_count = end / BLOCK_WORDS + 1;
  mincc_grow(&marks, block_count * sizeof(Block));
  memset(blocks, 0, block_count * sizeof(Block));
  visit_roots(mutator, mark_all_reached, NULL);

  const size_t first_gap = find_mark(0, end, false);
  if (first_gap == end) return;
  mincc_old_top = plan_moves(block_count);
  visit_roots(mutator, correct_field, old_space + first_gap);
  slide(end, old_space + first_gap);
}
