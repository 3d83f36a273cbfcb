#include "machine/view.hpp"

#include <fmt/format.h>

#include <set>

namespace mincc::machine {
namespace {

std::string names(const FunctionView& function, const FunctionView::Values& values) {
  std::string text;
  for (const std::uint32_t value : values) text += " " + function.values[value].name;
  return text;
}

void begin_function(const FunctionView& function, Listing& listing) {
  if (!listing.text.empty()) listing.text += '\n';
  listing.begin_section(function.name);
  listing.mark(function.location);
  listing.text += fmt::format("function {}\n", function.name);
}

void begin_block(const FunctionView& function, std::size_t label, Listing& listing) {
  const std::vector<std::uint32_t>& successors = function.blocks[label].successors;
  listing.text += successors.empty() ? fmt::format("L{}:\n", label)
                                     : fmt::format("L{}:  -> L{}\n", label, fmt::join(successors, ", L"));
}

}  // namespace

std::vector<Interference> interferences(const FunctionView& function, std::size_t limit) {
  std::vector<Interference> edges;
  for (std::uint32_t label = 0; label < function.blocks.size(); ++label) {
    const FunctionView::Block& block = function.blocks[label];
    std::set<std::uint32_t> live(block.live_out.begin(), block.live_out.end());
    for (auto line = static_cast<std::uint32_t>(block.selected.size()); line-- > 0;) {
      // In SSA form, of two values that interfere one is live where the other is defined.
      for (const std::uint32_t defined : block.selected[line].defined) live.insert(defined);
      for (const std::uint32_t defined : block.selected[line].defined) {
        live.erase(defined);
        for (const std::uint32_t other : live) {
          if (edges.size() == limit) return edges;
          if (function.values[other].is_float == function.values[defined].is_float)
            edges.push_back({defined, other, label, line});
        }
      }
      live.insert(block.selected[line].used.begin(), block.selected[line].used.end());
    }
  }
  return edges;
}

void print_liveness(const FunctionView& function, Listing& listing) {
  begin_function(function, listing);
  for (std::size_t label = 0; label < function.blocks.size(); ++label) {
    const FunctionView::Block& block = function.blocks[label];
    begin_block(function, label, listing);
    listing.text += fmt::format("  live in:{}\n", names(function, block.live_in));
    for (const FunctionView::Line& line : block.selected) {
      listing.mark(line.location);
      listing.text += line.last_uses.empty() ? fmt::format("    {}\n", line.text)
                                             : fmt::format("    {:<44}  last use:{}\n", line.text,
                                                           names(function, line.last_uses));
    }
    listing.text += fmt::format("  live out:{}\n", names(function, block.live_out));
  }
}

void print_allocation(const FunctionView& function, Listing& listing) {
  begin_function(function, listing);
  for (const FunctionView::Value& value : function.values) {
    std::string places = value.first_register;
    if (value.slot >= 0) places += fmt::format("{}slot {}", places.empty() ? "" : ", ", value.slot);
    if (!places.empty()) listing.text += fmt::format("  {:<16} {}\n", value.name, places);
  }
  for (std::size_t label = 0; label < function.blocks.size(); ++label) {
    begin_block(function, label, listing);
    for (const FunctionView::Line& line : function.blocks[label].allocated) {
      listing.mark(line.location);
      listing.text += fmt::format("    {}\n", line.text);
    }
  }
}

}  // namespace mincc::machine
