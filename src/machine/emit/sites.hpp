// The tables by which the runtime reads the stack: `sites`, `layouts` and `locations` of docs/runtime.md.
#pragma once

#include <map>

#include "machine/emit/writer.hpp"

namespace mincc::machine {

/// A call that may collect or raise.
struct Site {
  std::int64_t frame_bytes = 0;
  RegisterSet pointer_registers;
  std::vector<std::uint32_t> pointer_offsets;
  std::string handler;  ///< a label, or nothing
  std::uint32_t detail = 0;
};

class SiteTable {
 public:
  explicit SiteTable(const Sources& sources) : sources_(sources) {}

  /// Labels the point that `writer` has reached as the return address of `site`.
  void add(Writer& writer, const Site& site);
  /// The `detail` of a raise at `location`.
  std::uint32_t add_location(Location location);

  std::size_t size() const { return entries_.size(); }
  /// Writes `.Lsites`, `.Llayouts` and `.Llocations`, relative to `.Lcode`.
  void write(Writer& writer) const;

 private:
  using Words = std::vector<std::uint32_t>;

  const Sources& sources_;
  std::vector<std::string> entries_;
  std::map<Words, std::size_t> layout_indexes_;
  std::vector<const Words*> layouts_;
  std::size_t layout_words_ = 0;
  std::unordered_map<std::uint32_t, std::uint32_t> location_offsets_;
  std::string locations_{'\0'};
};

}  // namespace mincc::machine
