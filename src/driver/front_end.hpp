// From the user's files to a typed program: pairs each .ml with its .mli, and serves the library on demand.
#pragma once

#include <deque>
#include <vector>

#include "driver/session.hpp"
#include "typing/check.hpp"

namespace mincc::driver {

/// The units point into the trees, which a deque keeps in place.
struct Parsed {
  std::deque<syntax::Tree> trees;
  std::vector<typing::Unit> units;
};

Parsed parse_files(Session& session, const Words& paths);
Listing print(const Parsed& parsed);

/// Prints warnings and errors, and throws Refused after errors.
typing::Program check_types(Session& session, const Parsed& parsed);

}  // namespace mincc::driver
