// The files on the command line, sorted by what is to be done with them.
#pragma once

#include <vector>

#include "driver/files.hpp"
#include "driver/options.hpp"

namespace mincc::driver {

struct Inputs {
  Words sources;             ///< .ml; a .mli is found beside its .ml, whether or not it is named
  std::string blocks;        ///< .ir, instead of sources
  std::vector<Path> linked;  ///< .s, .c and .o

  bool has_program() const { return !sources.empty() || !blocks.empty(); }
};

Inputs sort_inputs(const Words& paths);

/// Refuses an output that would destroy an input, or what looks like somebody's source.
void check_output(const Path& output, const Words& inputs);

}  // namespace mincc::driver
