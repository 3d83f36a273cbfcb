#include "support/source.hpp"

#include <algorithm>

namespace mincc {

const SourceFile& Sources::add(std::string path, std::string text, bool is_library) {
  // The gap of one gives the end of each file a location of its own.
  const std::size_t start = files_.empty() ? 1 : files_.back().start + files_.back().text.size() + 1;
  return files_.emplace_back(
      SourceFile{std::move(path), std::move(text), is_library, static_cast<std::uint32_t>(start)});
}

const SourceFile& Sources::file(Location location) const {
  return *std::prev(std::ranges::upper_bound(files_, location.begin, {}, &SourceFile::start));
}

Position Sources::position(Location location) const {
  const SourceFile& source = file(location);
  auto& starts = source.line_starts;
  if (starts.empty()) {
    starts.push_back(0);
    for (auto end = source.text.find('\n'); end != std::string::npos; end = source.text.find('\n', end + 1))
      starts.push_back(static_cast<std::uint32_t>(end + 1));
  }
  const std::uint32_t offset = location.begin - source.start;
  const auto next_line = std::ranges::upper_bound(starts, offset);
  return {&source, static_cast<int>(next_line - starts.begin()), static_cast<int>(offset - next_line[-1])};
}

std::string_view Sources::text(Location location) const {
  const SourceFile& source = file(location);
  return std::string_view(source.text).substr(location.begin - source.start, location.end - location.begin);
}

}  // namespace mincc
