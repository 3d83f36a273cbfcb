// The stages recurse on the nesting of a program, so they need more stack than a process starts with.
#pragma once

#include <functional>

namespace mincc::driver {

/// Calls `work`, which must not throw, on a stack of 1 GiB, or less if memory is limited.
void run_on_large_stack(const std::function<void()>& work);

}  // namespace mincc::driver
