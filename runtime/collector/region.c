#include "collector/region.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <time.h>

#include "runtime.h"

#define HUGE_PAGE_BYTES (2 * MIB)
#define LARGEST_SAMPLE (8 * MIB)
/// About what the small pages cost that a huge one replaces.
#define SLOW_FAULT (CLOCKS_PER_SEC / 500)

static size_t in_whole_pages(const Region* region, size_t bytes) {
  return round_up(region->start + bytes, HUGE_PAGE_BYTES) - region->start;
}

bool mincc_try_to_grow(Region* region, size_t bytes) {
  if (bytes <= region->bytes) return true;
  char* const end = (char*)region->start + region->bytes;
  const size_t added = in_whole_pages(region, bytes) - region->bytes;
  char* const mapped = mmap(end, added, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped != end) {
    if (mapped != MAP_FAILED) munmap(mapped, added);
    return false;
  }
  madvise(mapped, added, MADV_HUGEPAGE);
  region->bytes += added;
  return true;
}

void mincc_grow(Region* region, size_t bytes) {
  if (!mincc_try_to_grow(region, bytes)) mincc_out_of_memory();
}

void mincc_shrink(Region* region, size_t bytes) {
  bytes = in_whole_pages(region, bytes);
  if (bytes >= region->bytes) return;
  munmap((char*)region->start + bytes, region->bytes - bytes);
  region->bytes = bytes;
}

// A virtual machine may hand its free huge pages back to the host. Then one costs several times as much as
// the same amount of small pages, where it would otherwise cost a tenth.
void mincc_sample_pages(Region* region, size_t from, size_t to) {
  static bool has_given_up;
  size_t offset = larger(region->sampled_bytes, in_whole_pages(region, from));
  for (; offset < smaller(to, from + LARGEST_SAMPLE) && !has_given_up; offset += HUGE_PAGE_BYTES) {
    const clock_t start = clock();
    *(volatile char*)(region->start + offset) = 0;
    has_given_up = clock() - start > SLOW_FAULT;
    if (has_given_up) prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  }
  region->sampled_bytes = offset;
}
