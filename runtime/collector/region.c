#include "collector/region.h"

#include <sys/mman.h>

#include "runtime.h"

#define HUGE_PAGE_BYTES (2 * MIB)

bool mincc_try_to_grow(Region* region, size_t bytes) {
  if (bytes <= region->bytes) return true;
  char* const end = (char*)region->start + region->bytes;
  const size_t added = round_up(bytes, HUGE_PAGE_BYTES) - region->bytes;
  char* const mapped = mmap(end, added, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped != end) {
    if (mapped != MAP_FAILED) munmap(mapped, added);
    return false;
  }
  // Page faults would otherwise cost more than collection does.
  madvise(mapped, added, MADV_HUGEPAGE);
  region->bytes += added;
  return true;
}

void mincc_grow(Region* region, size_t bytes) {
  if (!mincc_try_to_grow(region, bytes)) mincc_out_of_memory();
}

void mincc_shrink(Region* region, size_t bytes) {
  bytes = round_up(bytes, HUGE_PAGE_BYTES);
  if (bytes >= region->bytes) return;
  munmap((char*)region->start + bytes, region->bytes - bytes);
  region->bytes = bytes;
}
