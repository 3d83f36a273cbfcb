// The report of `mincc run --profile`: calls and executed instructions, busiest function first.
#include "profile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "collector/heap.h"
#include "frames.h"

enum { CALLS, INSTRUCTIONS, FIRST_CLASS, COLUMNS = FIRST_CLASS + INSTRUCTION_CLASSES };

typedef struct {
  const char* name;
  unsigned long counts[COLUMNS];
} Row;

static const char* const headings[COLUMNS] = {"calls", "instructions", "integer", "float",      "move",
                                              "load",  "store",        "branch",  "call/return"};

static Row row_of(const ProfiledFunction* function) {
  Row row = {function->name, {function->run_count ? function->executions[0] : 0}};
  for (size_t run = 0; run < function->run_count; run++) {
    for (int kind = 0; kind < INSTRUCTION_CLASSES; kind++) {
      const unsigned long count = function->executions[run] * function->instructions[run][kind];
      row.counts[FIRST_CLASS + kind] += count;
      row.counts[INSTRUCTIONS] += count;
    }
  }
  return row;
}

static int busier_first(const void* left_row, const void* right_row) {
  const Row *left = left_row, *right = right_row;
  if (left->counts[INSTRUCTIONS] == right->counts[INSTRUCTIONS]) return strcmp(left->name, right->name);
  return left->counts[INSTRUCTIONS] > right->counts[INSTRUCTIONS] ? -1 : 1;
}

/// No count in a column is longer than its total.
static int width(const Row* total, int column) {
  return (int)larger(strlen(headings[column]), snprintf(NULL, 0, "%lu", total->counts[column]));
}

static void print_row(const Row* row, const Row* total) {
  for (int column = 0; column < COLUMNS; column++)
    fprintf(stderr, "%*lu  ", width(total, column), row->counts[column]);
  fprintf(stderr, "%s\n", row->name);
}

void mincc_report_profile(void) {
  const size_t count = mincc_program.profiled_count;
  Row* rows = count ? calloc(count, sizeof(Row)) : NULL;
  if (!rows) return;
  Row total = {"(total)", {0}};
  for (size_t index = 0; index < count; index++) {
    rows[index] = row_of(&mincc_program.profiled[index]);
    for (int column = 0; column < COLUMNS; column++) total.counts[column] += rows[index].counts[column];
  }
  qsort(rows, count, sizeof(Row), busier_first);

  for (int column = 0; column < COLUMNS; column++)
    fprintf(stderr, "%*s  ", width(&total, column), headings[column]);
  fprintf(stderr, "function\n");
  for (size_t index = 0; index < count && rows[index].counts[CALLS] > 0; index++)
    print_row(&rows[index], &total);
  print_row(&total, &total);
  free(rows);
}
