#include <malloc.h>

#include <csignal>

#include "driver/commands.hpp"
#include "driver/large_stack.hpp"

int main(int argc, char** argv) {
  // The compiler is short-lived, so it takes memory from the system in large steps and never gives it back.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, 16 << 20);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, -1);

  std::signal(SIGXFSZ, SIG_IGN);  // an output past `ulimit -f` is then an error like any other
  std::signal(SIGCHLD, SIG_DFL);  // if our parent ignored it, we could not wait for the assembler

  int status = 0;
  mincc::driver::run_on_large_stack([&] {
    status = mincc::driver::run_command_line({argv + 1, argv + argc});
  });
  return status;
}
