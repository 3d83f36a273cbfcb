#include "driver/large_stack.hpp"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

namespace mincc::driver {
namespace {

struct Task {
  const std::function<void()>& work;
  sigset_t signal_mask;
};

void* perform(void* address) {
  const Task& task = *static_cast<Task*>(address);
  pthread_sigmask(SIG_SETMASK, &task.signal_mask, nullptr);
  task.work();
  return nullptr;
}

std::size_t stack_bytes() {
  rlimit address_space{};
  getrlimit(RLIMIT_AS, &address_space);
  return std::min<rlim_t>(rlim_t{1} << 30, address_space.rlim_cur / 4);
}

}  // namespace

void run_on_large_stack(const std::function<void()>& work) {
  // The waiting thread takes no signals, so that the working one gets them all.
  Task task{work, {}};
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &task.signal_mask);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes());
  if (pthread_t thread; pthread_create(&thread, &attributes, perform, &task) == 0)
    pthread_join(thread, nullptr);
  else
    perform(&task);
  pthread_attr_destroy(&attributes);
  pthread_sigmask(SIG_SETMASK, &task.signal_mask, nullptr);
}

}  // namespace mincc::driver
