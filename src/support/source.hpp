// Source files, and locations in them.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace mincc {

/// A span of bytes. All files are numbered through in one run that starts at 1, so a span names its file
/// too, and a default location is "nowhere".
struct Location {
  std::uint32_t begin = 0, end = 0;

  explicit operator bool() const { return begin != 0; }
  friend bool operator==(Location, Location) = default;
};

struct SourceFile {
  std::string path;
  std::string text;
  bool is_library = false;
  std::uint32_t start = 0;                         ///< where `text` begins in the numbering of locations
  mutable std::vector<std::uint32_t> line_starts;  ///< filled in when first needed
};

struct Position {
  const SourceFile* file;
  int line;    ///< from 1
  int column;  ///< in bytes, from 0
};

class Sources {
 public:
  const SourceFile& add(std::string path, std::string text, bool is_library = false);
  const std::deque<SourceFile>& files() const { return files_; }

  /// These three need a location that is somewhere.
  const SourceFile& file(Location location) const;
  Position position(Location location) const;
  std::string_view text(Location location) const;

 private:
  std::deque<SourceFile> files_;
};

}  // namespace mincc
