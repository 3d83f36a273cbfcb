// The ways in which a program ends.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "collector/heap.h"
#include "frames.h"
#include "runtime.h"

enum { FAILURE_STATUS = 2 };

static void write_error(const char* text) {
  if (write(STDERR_FILENO, text, strlen(text)) < 0) _exit(FAILURE_STATUS);
}

void mincc_exit(long status) {
  mincc_flush_all();
  fflush(NULL);  // what the user's own C code has printed
  mincc_report_statistics();
  mincc_report_profile();
  _exit((int)status);
}

static void begin_failure(const char* message) {
  mincc_flush_all();
  write_error("Fatal error: ");
  write_error(message);
}

static _Noreturn void end_failure(void) {
  write_error("\n");
  mincc_exit(FAILURE_STATUS);
}

void mincc_fatal(const char* message) {
  begin_failure(message);
  end_failure();
}

void mincc_fatal_exception(const char* text) {
  begin_failure("exception ");
  write_error(text);
  const char* location = mincc_program.locations + mincc_last_raise.location;
  if (*location) {
    write_error(" (raised at ");
    write_error(location);
    write_error(")");
  }
  end_failure();
}

void mincc_stack_overflow(void) { mincc_fatal("exception Stack_overflow"); }

void mincc_out_of_memory(void) { mincc_fatal("exception Out_of_memory"); }
