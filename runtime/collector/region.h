// The address space. Each part of the heap has a fixed start and grows in place, so nothing is reserved, and
// a comparison with a constant tells what a pointer points to.
#pragma once

#include "collector/object.h"

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define GIB ((size_t)1 << 30)

// A region starts a little before a huge page. So a program that needs little of it does not wait for 2 MiB
// to be cleared, and one that needs much takes few page faults.
#define SMALL_PAGED_BYTES (576 * KIB)
#define REGION_AT(gibibytes) ((gibibytes)*GIB - SMALL_PAGED_BYTES)

// Above the executable, and below the 256 GiB that the smallest RISC-V address space allows.
#define OLD_START REGION_AT(8)
#define OLD_MAXIMUM_BYTES (95 * GIB)
#define MARKS_START REGION_AT(104)
#define REMEMBERED_START REGION_AT(112)
#define WORK_START REGION_AT(144)
#define NURSERY_START REGION_AT(192)

/// Null and code count as static.
static inline bool is_static(Object object) { return (uintptr_t)object < OLD_START; }
static inline bool is_young(Object object) { return (uintptr_t)object >= NURSERY_START; }

static inline size_t round_up(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }
static inline size_t larger(size_t a, size_t b) { return a > b ? a : b; }
static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

typedef struct {
  uintptr_t start;
  size_t bytes;  ///< mapped
  size_t sampled_bytes;
} Region;

/// Maps at least `bytes`, if memory allows. The new part is zero.
bool mincc_try_to_grow(Region* region, size_t bytes);
/// The same, or the program ends.
void mincc_grow(Region* region, size_t bytes);
/// Gives back what lies beyond `bytes`.
void mincc_shrink(Region* region, size_t bytes);
/// Says that the mapped bytes from `from` to `to` will soon be used. If huge pages turn out to be slow to
/// come by, the program does without them from then on.
void mincc_sample_pages(Region* region, size_t from, size_t to);
