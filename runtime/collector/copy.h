// Moving one object from the nursery to the old space, as both kinds of collection do.
#pragma once

#include <string.h>

#include "collector/object.h"

enum { CHUNK_WORDS = 4 };

static inline bool is_forwarded(Word header) { return header & 1; }
static inline Object forwarding_address(Word header) { return (Object)(header - 1); }

/// Copies a young object to `*top`, which it advances, and leaves a forwarding address behind.
static inline Object evacuate(Object young, Word header, Word** top) {
  const size_t words = header_words(header);
  Word* const start = *top;
  __builtin_prefetch(start + 64, 1);
  // Copying too much is quicker than counting, and the next object overwrites the excess.
  memcpy(start, young - 1, CHUNK_WORDS * sizeof(Word));
  for (size_t i = CHUNK_WORDS; i <= words; i += CHUNK_WORDS)
    memcpy(start + i, young - 1 + i, CHUNK_WORDS * sizeof(Word));
  const Object copy = start + 1;
  *top = copy + words;
  young[-1] = (Word)copy + 1;
  return copy;
}
