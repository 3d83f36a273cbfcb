// Interrupts (Ctrl-C, kill, a closed terminal) are held back while there is something to clean up. They are
// noticed when waiting for a child, and from there unwind the stack like any other exception.
#pragma once

#include <chrono>
#include <csignal>
#include <optional>

namespace mincc::driver {

struct Interrupted {
  int signal;
};

/// While one of these exists, interrupts wait.
class HeldInterrupts {
 public:
  HeldInterrupts();
  ~HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;

  using Deadline = std::optional<std::chrono::steady_clock::time_point>;
  /// Sleeps until a child may have ended. Returns false if the deadline came first. Throws Interrupted.
  bool await_child(Deadline deadline = std::nullopt) const;

 private:
  sigset_t held_{}, before_{};
};

/// Ends this process by `signal`, so that a shell or make sees why it stopped.
[[noreturn]] void die_by(int signal);

}  // namespace mincc::driver
