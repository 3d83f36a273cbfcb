// The heap verifier, for MINCC_GC_STRESS=1. A pointer that a stack map or a write barrier missed still points
// into the nursery after a minor collection, or between objects after a major one.
#include <string.h>

#include "collector/heap.h"
#include "runtime.h"

/// One flag for each word of the old space: whether an object's header is there.
static bool* const is_header = (bool*)WORK_START;

static void require(bool condition, const char* message) {
  if (!condition) mincc_fatal(message);
}

static void check_pointer(Object* field, void* message) {
  const Object object = *field;
  if (is_static(object)) return;
  require((uintptr_t)object % sizeof(Word) == 0 && object > (Word*)OLD_START && object <= mincc_old_top &&
              is_header[object - 1 - (Word*)OLD_START],
          message);
}

static void find_headers(void) {
  mincc_grow(&mincc_work, old_bytes() / sizeof(Word));
  memset(is_header, false, old_bytes() / sizeof(Word));
  for (Word* header = (Word*)OLD_START; header < mincc_old_top; header += 1 + header_words(*header)) {
    const size_t words = header_words(*header), pointers = header_pointers(*header);
    require(!(*header & 1) && words < (size_t)(mincc_old_top - header) &&
                (pointers >= POINTER_ARRAY || pointers <= words),
            "heap verifier: an object has a malformed header");
    is_header[header - (Word*)OLD_START] = true;
  }
}

void mincc_verify_heap(const Mutator* mutator) {
  find_headers();
  visit_roots(mutator, check_pointer, "heap verifier: a root points to no object");
  for (Word* header = (Word*)OLD_START; header < mincc_old_top; header += 1 + header_words(*header))
    visit_fields(header + 1, *header, check_pointer, "heap verifier: a field points to no object");
}
