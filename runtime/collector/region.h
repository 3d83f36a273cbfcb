// The address space. Each part of the heap has a fixed start and grows in place, so nothing is reserved, and
// a comparison with a constant tells what a pointer points to.
#pragma once

#include "collector/object.h"

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define GIB ((size_t)1 << 30)

// Above the executable, and below the 256 GiB that the smallest RISC-V address space allows.
#define OLD_START (8 * GIB)
#define OLD_MAXIMUM_BYTES (96 * GIB)
#define MARKS_START (104 * GIB)
#define REMEMBERED_START (112 * GIB)
#define WORK_START (144 * GIB)
#define NURSERY_START (192 * GIB)

static inline bool is_young(Object object) { return (uintptr_t)object >= NURSERY_START; }

static inline size_t round_up(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }
static inline size_t larger(size_t a, size_t b) { return a > b ? a : b; }
static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

typedef struct {
  uintptr_t start;
  size_t bytes;  ///< mapped
} Region;

/// Maps at least `bytes`, if memory allows. The new part is zero.
bool mincc_try_to_grow(Region* region, size_t bytes);
/// The same, or the program ends.
void mincc_grow(Region* region, size_t bytes);
/// Gives back what lies beyond `bytes`.
void mincc_shrink(Region* region, size_t bytes);
