// The heap has two generations. Objects are born in the nursery, which fills downwards. A minor collection
// copies its survivors to the top of the old space, and a major collection slides the old space together.
#pragma once

#include "collector/region.h"
#include "collector/roots.h"

/// The register of that name, as it was when generated code last called the collector.
extern Word* mincc_heap_pointer;
extern const uintptr_t mincc_heap_limit;

/// The end of the last old object.
extern Word* mincc_old_top;
/// A stack for whichever collection is running.
extern Region mincc_work;

static inline size_t old_bytes(void) { return (uintptr_t)mincc_old_top - OLD_START; }

// heap.c

void mincc_start_heap(void);
/// Collects if need be, and returns the address of `words` new words: in the nursery, unless they are many.
Word* mincc_allocate_slowly(const Mutator* mutator, size_t words);
/// Whether the next array must come from `mincc_allocate_slowly`, because the program asked for a collection.
extern enum Request { NO_REQUEST, MINOR_REQUEST, MAJOR_REQUEST } mincc_request;
void mincc_report_statistics(void);

// remembered.c

/// Every old or static field that points to a young object is listed from REMEMBERED_START up to `next`.
extern struct Remembered { Object **next, **end; } mincc_remembered;

// minor.c

/// Empties the nursery and the remembered set. The old space must have room for all of the nursery and
/// COPY_OVERRUN_BYTES, which may also be read past the nursery's end. Returns the stack's depth in bytes.
size_t mincc_collect_minor(const Mutator* mutator);
enum { COPY_OVERRUN_BYTES = 64 };

// major.c

/// Empties the nursery, which holds `young_bytes`, as `mincc_collect_minor` does, and marks what is live.
size_t mincc_mark(const Mutator* mutator, size_t young_bytes);
/// Frees what is not marked, unless that is no more than `tolerated_bytes`.
void mincc_compact(const Mutator* mutator, size_t tolerated_bytes);

// verify.c

/// Ends the program unless the old space is well formed, and every root and field is null, static or the
/// address of an old object. The nursery must be empty.
void mincc_verify_heap(const Mutator* mutator);
