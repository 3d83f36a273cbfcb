// The tables of a program that was compiled for `mincc run --profile`.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { INSTRUCTION_CLASSES = 7 };

/// A run is a stretch of instructions that is only ever executed whole. The first starts the function.
typedef struct {
  const char* name;
  const uint64_t* executions;                           ///< of each run
  const uint32_t (*instructions)[INSTRUCTION_CLASSES];  ///< in each run
  size_t run_count;
} ProfiledFunction;

/// Writes the counts to stderr, if the program has any.
void mincc_report_profile(void);
