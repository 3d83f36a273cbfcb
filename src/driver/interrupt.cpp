#include "driver/interrupt.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>

namespace mincc::driver {
namespace {

bool is_ignored(int signal) {
  struct sigaction action {};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

timespec time_until(std::chrono::steady_clock::time_point deadline) {
  const std::chrono::nanoseconds left = deadline - std::chrono::steady_clock::now();
  const auto [seconds, nanoseconds] = std::ldiv(std::max(left.count(), 0L), 1'000'000'000);
  return {seconds, nanoseconds};
}

}  // namespace

HeldInterrupts::HeldInterrupts() {
  sigemptyset(&held_);
  sigaddset(&held_, SIGCHLD);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE})
    if (!is_ignored(signal)) sigaddset(&held_, signal);  // under nohup, a hang-up is no interrupt
  pthread_sigmask(SIG_BLOCK, &held_, &before_);
}

HeldInterrupts::~HeldInterrupts() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

bool HeldInterrupts::await_child(Deadline deadline) const {
  const timespec limit = deadline ? time_until(*deadline) : timespec{};
  const int signal = sigtimedwait(&held_, nullptr, deadline ? &limit : nullptr);
  if (signal < 0) return errno != EAGAIN;
  if (signal != SIGCHLD) throw Interrupted{signal};
  return true;
}

void die_by(int signal) {
  sigset_t none;
  sigemptyset(&none);
  std::signal(signal, SIG_DFL);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  std::raise(signal);
  std::_Exit(128 + signal);
}

}  // namespace mincc::driver
