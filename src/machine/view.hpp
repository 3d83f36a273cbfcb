// Register allocation as plain data, for listings, graphs and the explorer.
#pragma once

#include <string>
#include <vector>

#include "support/listing.hpp"

namespace mincc::machine {

struct FunctionView {
  using Values = std::vector<std::uint32_t>;  ///< indexes into `values`

  struct Value {
    std::string name;
    bool is_float = false;
    std::string first_register;  ///< where it is defined; empty if that is its slot
    int slot = -1;               ///< if it is spilled
  };
  struct Line {
    std::string text;
    Location location;
    Values defined, used, last_uses;
  };
  struct Block {
    std::vector<std::uint32_t> successors;
    Values live_in, live_out;
    std::vector<Line> selected;   ///< Phis, then instructions on named values
    std::vector<Line> allocated;  ///< on registers and slots, with moves; only text and locations
  };

  std::string name;
  Location location;
  std::vector<Value> values;  ///< the variables; constants are left out
  std::vector<Block> blocks;  ///< by label
};

/// Two values of one bank, the first of which is defined while the second is live.
struct Interference {
  std::uint32_t defined, live;
  std::uint32_t block, line;  ///< where: `line` indexes `selected`
};

/// The edges of the interference graph, each once; no more than `limit` of them.
std::vector<Interference> interferences(const FunctionView& function, std::size_t limit = SIZE_MAX);

/// Appends the selected instructions, with live-in and live-out sets and last uses.
void print_liveness(const FunctionView& function, Listing& listing);
/// Appends where each value lives, and the allocated instructions.
void print_allocation(const FunctionView& function, Listing& listing);

}  // namespace mincc::machine
