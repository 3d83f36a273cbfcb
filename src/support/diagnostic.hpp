// What the compiler tells its user about a program, and what it says when it finds a fault in itself.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "support/source.hpp"

namespace mincc {

struct Diagnostic {
  enum class Severity { Error, Warning };
  struct Note {
    Location location;  ///< may be nowhere
    std::string message;
  };

  Location location;  ///< may be nowhere
  std::string message;
  std::vector<Note> notes;
  std::vector<std::string> hints;
  Severity severity = Severity::Error;
};

/// A mistake in the user's input, after which a stage cannot go on.
struct CompileError : std::runtime_error {
  explicit CompileError(Diagnostic reason)
      : std::runtime_error(reason.message), diagnostic(std::move(reason)) {}
  CompileError(Location location, std::string message)
      : CompileError(Diagnostic{location, std::move(message)}) {}

  Diagnostic diagnostic;
};

/// Checks an invariant of the compiler, in every build. `what` names the pass and what it expected.
inline void ensure(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

[[noreturn]] inline void impossible(const char* what) { throw std::logic_error(what); }

}  // namespace mincc
