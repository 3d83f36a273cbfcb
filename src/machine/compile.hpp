// The back end: from blocks whose integers are lowered to Words, to assembly text.
#pragma once

#include <functional>

#include "blocks/function.hpp"
#include "machine/view.hpp"
#include "support/listing.hpp"

namespace mincc::machine {

class Target;

constexpr int fewest_registers = 6;

struct Options {
  int registers = 0;     ///< use only this many of each bank; 0 for all
  bool verify = false;   ///< check each allocation
  bool debug = false;    ///< write line tables and call-frame information
  bool profile = false;  ///< count calls and instructions; the program reports them as it exits
  /// If set, it is shown each function before and after register allocation.
  std::function<void(FunctionView)> observer;
};

/// `sources` must hold every location in `program`. Throws CompileError past a limit of the target.
Listing compile(blocks::Program program, const Target& target, const Sources& sources,
                const Options& options = {});

}  // namespace mincc::machine
