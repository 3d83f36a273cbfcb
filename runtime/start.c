// Start-up: checks the processor, makes a large stack with a guard below it, and enters the program.
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "collector/heap.h"
#include "glue/glue.h"
#include "runtime.h"

#define STACK_BYTES (1024 * MIB)
#define GUARD_BYTES (4 * MIB)  // larger than any frame

int mincc_argc;
char** mincc_argv;

static char* guard;

static void on_fault(int signal_number, siginfo_t* fault, void* unused) {
  (void)signal_number, (void)unused;
  if ((size_t)((char*)fault->si_addr - guard) < GUARD_BYTES) mincc_stack_overflow();
  // The handler is now reset, so returning repeats the fault and the program dies of it.
  mincc_flush_all();
}

static void catch_stack_overflow(void) {
  static char signal_stack[64 * KIB];
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
  const struct sigaction action = {.sa_sigaction = on_fault,
                                   .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  sigaction(SIGSEGV, &action, NULL);
}

/// Under `ulimit -v`, most of the address space is left to the heap.
static size_t stack_allowance(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur / 4 > STACK_BYTES) return STACK_BYTES;
  return round_up(limit.rlim_cur / 4, MIB);
}

/// Returns the top of the new stack.
static char* make_stack(void) {
  for (size_t bytes = stack_allowance(); bytes >= MIB; bytes /= 2) {
    guard = mmap(NULL, GUARD_BYTES + bytes, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (guard == MAP_FAILED) continue;
    mprotect(guard, GUARD_BYTES, PROT_NONE);
    madvise(guard + GUARD_BYTES, bytes - SMALL_PAGED_BYTES, MADV_HUGEPAGE);
    return guard + GUARD_BYTES + bytes;
  }
  mincc_out_of_memory();
}

#ifdef __x86_64__
#include <sys/platform/x86.h>

// The C library has already asked the processor, which is slow in a virtual machine.
static void check_processor(void) {
  if (CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI2) && CPU_FEATURE_ACTIVE(FMA)) return;
  mincc_fatal("this program needs an x86-64-v3 processor (AVX2, BMI2 and FMA)");
}
#else
static void check_processor(void) {}
#endif

int main(int argc, char** argv) {
  check_processor();
  mincc_argc = argc;
  mincc_argv = argv;
  char* stack_top = make_stack();
  catch_stack_overflow();
  mincc_start_heap();
  mincc_enter(stack_top);
}
