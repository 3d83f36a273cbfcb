// What a printer returns: text, and the source that each line came from, so that the explorer can link them.
#pragma once

#include <string>
#include <vector>

#include "support/source.hpp"

namespace mincc {

struct Listing {
  struct Mark {
    std::size_t offset;  ///< in `text`
    Location location;
  };
  struct Section {
    std::size_t offset;  ///< in `text`; the section runs to the next one
    std::string title;
  };

  std::string text;
  std::vector<Mark> marks;
  std::vector<Section> sections;

  /// Says that the line being written comes from `location`.
  void mark(Location location) {
    if (location) marks.push_back({text.size(), location});
  }
  /// Starts a top-level function or definition, which the explorer can fold.
  void begin_section(std::string title) { sections.push_back({text.size(), std::move(title)}); }
};

}  // namespace mincc
