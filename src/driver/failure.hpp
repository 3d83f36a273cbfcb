// Errors that have no place in the source: a missing file, a failing tool, a wrong option.
#pragma once

#include <cerrno>
#include <cstring>
#include <string>
#include <vector>

#include "support/diagnostic.hpp"

namespace mincc::driver {

[[noreturn]] inline void fail(std::string message, std::vector<std::string> hints = {}) {
  throw CompileError(Diagnostic{.message = std::move(message), .hints = std::move(hints)});
}

/// Fails with the system's reason, as in "cannot read a.ml: No such file or directory".
[[noreturn]] inline void fail_to(const char* verb, const std::string& object, int reason = errno) {
  fail(std::string("cannot ") + verb + " " + object + ": " + std::strerror(reason));
}

}  // namespace mincc::driver
