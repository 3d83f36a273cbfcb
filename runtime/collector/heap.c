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
#define FIRST_MAJOR_PRICE (1 * MIB)
#define SMALL_HEAP_ALLOWANCE (4 * MIB)

Word* mincc_heap_pointer;
const uintptr_t mincc_heap_limit = NURSERY_START;
Word* mincc_old_top = (Word*)OLD_START;
Region mincc_work = {.start = WORK_START};
enum Request mincc_request;

static Region nursery = {.start = NURSERY_START}, old_space = {.start = OLD_START};
static size_t nursery_bytes;  ///< the part of its region that is in use
static size_t stack_bytes;    ///< at the last collection
/// What the old space gains pays for major collections, at a price that grows with the live data. So their
/// total cost is linear in what is promoted.
static size_t savings, major_price = FIRST_MAJOR_PRICE;
static size_t survivor_bytes;                ///< of the last nursery
static size_t memory_bytes;                  ///< the most that the old space may take
static size_t static_root_bytes = 16 * KIB;  ///< they cost as live data does; the first part is overhead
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
static size_t next_nursery_bytes(void) {
  const size_t work = survivor_bytes + stack_bytes / 4;
  size_t bytes = nursery_bytes;
  if (work > bytes / 64) bytes *= 2;
  if (work < bytes / 1024) bytes -= bytes / 8;
  return larger(larger(SMALLEST_NURSERY, smaller(bytes, LARGEST_NURSERY)), stack_bytes / 2);
}

/// Under stress, the first collections come at every allocation. Then the gaps widen and vary, so that a long
/// program still ends, and is stopped at ever different sites.
static size_t stressed_nursery_bytes(void) {
  const size_t count = statistics.minors + statistics.majors;
  return count * 2654435761u % (count / 16 + 1) + stack_bytes / 4;
}

/// Accounts for a nursery whose survivors were just added to an old space of `old_bytes_before`.
static void close_nursery(size_t old_bytes_before) {
  if (stressed) memset(mincc_heap_pointer, 0xfe, young_bytes());
  survivor_bytes = old_bytes() - old_bytes_before;
  statistics.allocated += young_bytes();
  statistics.promoted += survivor_bytes;
  statistics.largest_old = larger(statistics.largest_old, old_bytes());
  mincc_heap_pointer = (Word*)(NURSERY_START + nursery_bytes);
}

static void collect_minor(const Mutator* mutator) {
  statistics.minors++;
  const size_t before = old_bytes();
  stack_bytes = mincc_collect_minor(mutator);
  close_nursery(before);
  savings += survivor_bytes;
}

/// Unless it must be `thorough`, it leaves a little garbage rather than move everything.
static void collect_major(const Mutator* mutator, bool thorough) {
  statistics.majors++;
  const size_t before = old_bytes();
  stack_bytes = mincc_mark(mutator, young_bytes());
  close_nursery(before);
  mincc_compact(mutator, thorough ? 0 : old_bytes() / 8);
  const size_t live = old_bytes() + stack_bytes + static_root_bytes;
  major_price =
      stressed ? (old_bytes() + stack_bytes) / 8 : live + live / 4 + smaller(2 * live, SMALL_HEAP_ALLOWANCE);
  // If minor collections promoted far more than is live, the next few had better be major ones too.
  savings = savings > 4 * live ? savings - live : 0;
}

/// Every other time a minor collection goes first, so that the verifier sees what the write barrier missed.
static void collect_major_and_verify(const Mutator* mutator) {
  if (statistics.majors % 2 == 0) {
    collect_minor(mutator);
    mincc_verify_heap(mutator);
  }
  collect_major(mutator, true);
  mincc_verify_heap(mutator);
}

/// Opens a nursery of `wanted` bytes, or when memory is short, of at least `young`.
static void reopen(const Mutator* mutator, size_t wanted, size_t young, size_t old) {
  if (try_to_make_old_room(old + wanted) && try_to_open_nursery(wanted)) return;
  collect_major(mutator, true);
  mincc_shrink(&old_space, old_bytes());
  while (!try_to_make_old_room(old + wanted) || !try_to_open_nursery(wanted)) {
    wanted /= 2;
    if (wanted < larger(young, SMALLEST_NURSERY)) mincc_out_of_memory();
    mincc_shrink(&nursery, wanted);
    mincc_shrink(&old_space, old_bytes());
  }
}

/// Empties the nursery. Afterwards it has room for `young` bytes, and the old space for `old` more.
static void collect(const Mutator* mutator, size_t young, size_t old) {
  const clock_t start = reporting ? clock() : 0;
  const bool is_requested = mincc_request == MAJOR_REQUEST;
  mincc_request = NO_REQUEST;
  if (!is_requested && savings + survivor_bytes + old < major_price)
    collect_minor(mutator);
  else if (stressed)
    collect_major_and_verify(mutator);
  else
    collect_major(mutator, is_requested);
  savings += old;
  reopen(mutator, larger(young, stressed ? stressed_nursery_bytes() : next_nursery_bytes()), young, old);
  mincc_sample_pages(&nursery, nursery.sampled_bytes, nursery_bytes);
  mincc_sample_pages(&old_space, old_bytes(), old_bytes() + old + smaller(survivor_bytes, nursery_bytes));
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
  for (size_t i = 0; i < mincc_program.root_count; i++)
    static_root_bytes += header_words(mincc_program.roots[i][-1]) * sizeof(Word);
  if (stressed) major_price = 0;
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
