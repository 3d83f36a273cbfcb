// What the core of the runtime offers to the primitives, and the one thing that it asks of them.
#pragma once

extern int mincc_argc;
extern char** mincc_argv;

/// The length of the string or array whose first element is at `elements`.
static inline long mincc_length(const void* elements) { return ((const long*)elements)[-1] >> 1; }

/// Writes out every channel's buffer. It also runs in a signal handler.
void mincc_flush_all(void);

// Each of these flushes the channels first. All but the first then print one line and exit with status 2.
_Noreturn void mincc_exit(long status);
_Noreturn void mincc_fatal(const char* message);
_Noreturn void mincc_fatal_exception(const char* text);
_Noreturn void mincc_stack_overflow(void);
_Noreturn void mincc_out_of_memory(void);
