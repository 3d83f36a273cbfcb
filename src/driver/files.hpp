// Reading and writing files, so that an output appears whole or not at all and no temporary file stays.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "driver/interrupt.hpp"

namespace mincc::driver {

using Path = std::filesystem::path;

/// No input, and no output of a tested program, may be larger than this.
constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

std::string read_file(const Path& path);
/// Writes in place. For a file that the user will see, use `write_output`.
void write_file(const Path& path, std::string_view contents);

/// Has `make` create a temporary file, which then takes the place of `path` in one step.
void replace_file(const Path& path, const std::function<void(const Path&)>& make);
/// Replaces the file at `path`, or writes to standard output if that is "-".
void write_output(const Path& path, std::string_view contents);

/// A new directory that is removed with its contents, even after an interrupt.
class TemporaryDirectory {
 public:
  /// In $TMPDIR, or else /tmp.
  TemporaryDirectory();
  ~TemporaryDirectory();

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

 private:
  HeldInterrupts held_;
  Path path_;
};

/// The running compiler's own file.
Path own_executable();

}  // namespace mincc::driver
