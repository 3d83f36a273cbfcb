// The collector's policy: when to collect what, and how large the two generations are.
#include "collector/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysinfo.h>
#include <time.h>

#include "glue/glue.h"
#include "runtime.h"

#define SMALLEST_NURSERY (512 * KIB)  // fits the second-level cache
#define LARGEST_NURSERY (16 * MIB)    // fits the third; only a deep stack asks for more
#define LARGE_OBJECT (256 * KIB)
#define OLD_HEADROOM (8 * MIB)

Word* mincc_heap_pointer;
const uintptr_t mincc_heap_limit = NURSERY_START;
Word* mincc_old_top = (Word*)OLD_START;
Region mincc_work = {WORK_START, 0};
enum Request mincc_request;

static Region nursery = {NURSERY_START, 0}, old_space = {OLD_START, 0};
static size_t nursery_bytes;  ///< the part of its region that is in use
static size_t stack_bytes;    ///< at the last collection
static size_t major_threshold = OLD_HEADROOM;
static size_t memory_bytes;  ///< the most that the old space may take
static bool stressed, reporting;

static struct {
  size_t allocated, promoted, largest_old, minors, majors;
  clock_t time;
} statistics;

static size_t young_bytes(void) { return NURSERY_START + nursery_bytes - (uintptr_t)mincc_heap_pointer; }

static bool try_to_make_old_room(size_t bytes) {
  const size_t total = old_bytes() + bytes + COPY_OVERRUN_BYTES;
  return total <= memory_bytes && mincc_try_to_grow(&old_space, total);
}

/// Starts an empty nursery, if there is memory for it and for promoting all of it.
static bool try_to_open_nursery(size_t bytes) {
  bytes = round_up(bytes, sizeof(Word));
  if (!mincc_try_to_grow(&nursery, bytes + COPY_OVERRUN_BYTES) || !try_to_make_old_room(bytes)) return false;
  nursery_bytes = bytes;
  mincc_heap_pointer = (Word*)(NURSERY_START + bytes);
  return true;
}

/// A larger nursery gives objects more time to die, and a smaller one stays in the cache. Growing with the
/// stack keeps the cost of scanning it linear.
static size_t next_nursery_bytes(size_t promoted) {
  size_t bytes = nursery_bytes;
  if (promoted > bytes / 64) bytes *= 2;
  if (promoted < bytes / 1024) bytes -= bytes / 8;
  return larger(larger(SMALLEST_NURSERY, smaller(bytes, LARGEST_NURSERY)), 2 * stack_bytes);
}

/// Under stress, the first collections come at every allocation. Then the gaps widen and vary, so that a long
/// program still ends, and is stopped at ever different sites.
static size_t stressed_nursery_bytes(void) {
  const size_t count = statistics.minors;
  return count * 2654435761u % (count / 16 + 1) + stack_bytes / 4;
}

static void collect_minor(const Mutator* mutator) {
  const size_t before = old_bytes();
  stack_bytes = mincc_collect_minor(mutator);
  if (stressed) memset(mincc_heap_pointer, 0xfe, young_bytes());
  statistics.minors++;
  statistics.allocated += young_bytes();
  statistics.promoted += old_bytes() - before;
  mincc_heap_pointer = (Word*)(NURSERY_START + nursery_bytes);
}

/// The old space may double before the next one, which makes the total cost linear in what is promoted.
static void collect_major(const Mutator* mutator) {
  statistics.majors++;
  statistics.largest_old = larger(statistics.largest_old, old_bytes());
  if (stressed) mincc_verify_heap(mutator);
  mincc_collect_major(mutator);
  if (stressed) mincc_verify_heap(mutator);
  const size_t live = old_bytes() + stack_bytes;
  major_threshold = old_bytes() + (stressed ? live / 8 : live + OLD_HEADROOM);
  mincc_shrink(&old_space, 2 * major_threshold + 2 * nursery_bytes);
}

/// Empties the nursery. Afterwards it has room for `young` bytes, and the old space for `old` more.
static void collect(const Mutator* mutator, size_t young, size_t old) {
  const clock_t start = reporting ? clock() : 0;
  const size_t before = old_bytes();
  collect_minor(mutator);
  size_t wanted = stressed ? stressed_nursery_bytes() : next_nursery_bytes(old_bytes() - before);
  wanted = larger(wanted, young);
  if (old_bytes() + old > major_threshold || mincc_request == MAJOR_REQUEST ||
      !try_to_make_old_room(old + wanted))
    collect_major(mutator);
  mincc_request = NO_REQUEST;
  while (!try_to_make_old_room(old + wanted) || !try_to_open_nursery(wanted)) {
    wanted /= 2;
    if (wanted < larger(young, SMALLEST_NURSERY)) mincc_out_of_memory();
    mincc_shrink(&nursery, wanted);
  }
  if (reporting) statistics.time += clock() - start;
}

void mincc_refill(Object* registers, const char* return_address, char* stack_pointer, const char* link) {
  const Mutator mutator = {{return_address, stack_pointer, link}, registers};
  const size_t bytes = frame_at(mutator.position)->detail;
  mincc_heap_pointer += bytes / sizeof(Word);
  collect(&mutator, bytes, 0);
  mincc_heap_pointer -= bytes / sizeof(Word);
}

Word* mincc_allocate_slowly(const Mutator* mutator, size_t words) {
  if (words > memory_bytes / sizeof(Word)) mincc_out_of_memory();
  const size_t bytes = words * sizeof(Word);
  if (bytes < larger(LARGE_OBJECT, stack_bytes)) {
    if (bytes > nursery_bytes - young_bytes() || mincc_request != NO_REQUEST) collect(mutator, bytes, 0);
    return mincc_heap_pointer -= words;
  }
  // Collecting first also promotes the value that the array is about to be filled with, so that its
  // elements need not be remembered one by one.
  collect(mutator, 0, bytes);
  statistics.allocated += bytes;
  mincc_old_top += words;
  return mincc_old_top - words;
}

static bool is_switched_on(const char* variable) {
  const char* value = getenv(variable);
  return value && strcmp(value, "1") == 0;
}

void mincc_start_heap(void) {
  stressed = is_switched_on("MINCC_GC_STRESS");
  reporting = is_switched_on("MINCC_STATS");
  // Stopping short of the machine's memory gives a message, where the kernel would kill the program.
  struct sysinfo machine;
  memory_bytes = OLD_MAXIMUM_BYTES;
  if (sysinfo(&machine) == 0)
    memory_bytes = smaller(memory_bytes, (machine.totalram + machine.totalswap) * machine.mem_unit / 4 * 3);
  if (stressed) major_threshold = 0;
  if (!try_to_open_nursery(stressed ? 0 : SMALLEST_NURSERY)) mincc_out_of_memory();
}

/// Asks that the next array allocation collect first: only the nursery if `generation` is 0.
void mincc_request_collection(long generation) { mincc_request = generation ? MAJOR_REQUEST : MINOR_REQUEST; }

/// As of the last collection or array allocation.
double mincc_allocated_words(void) { return (double)(statistics.allocated + young_bytes()) / sizeof(Word); }

void mincc_report_statistics(void) {
  if (!reporting) return;
  fprintf(stderr,
          "allocated:    %zu bytes, of which %zu were promoted\n"
          "collections:  %zu minor and %zu major, in %.3f s\n"
          "largest heap: %zu bytes old, %zu young\n",
          statistics.allocated + young_bytes(), statistics.promoted, statistics.minors, statistics.majors,
          (double)statistics.time / CLOCKS_PER_SEC, larger(statistics.largest_old, old_bytes()),
          nursery.bytes);
}
