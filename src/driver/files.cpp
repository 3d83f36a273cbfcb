#include "driver/files.hpp"

#include <fmt/format.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "driver/failure.hpp"

namespace mincc::driver {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

/// Writes `contents` to `file`, which errors call `name`.
void write_all(std::FILE* file, std::string_view contents, const std::string& name) {
  if (!file || std::fwrite(contents.data(), 1, contents.size(), file) != contents.size() ||
      std::fflush(file) != 0)
    fail_to("write", name);
}

void write_as(const Path& path, std::string_view contents, const Path& name) {
  write_all(File(std::fopen(path.c_str(), "wbe")).get(), contents, name);
}

/// Renaming a file over /dev/null or a pipe would destroy it, not write to it.
bool is_special(const Path& path) {
  std::error_code missing;
  return fs::is_other(path, missing);
}

}  // namespace

std::string read_file(const Path& path) {
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) fail_to("read", path);
  std::string contents;
  std::array<char, 1 << 14> buffer;
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    contents.append(buffer.data(), count);
    if (contents.size() > max_file_bytes)
      fail(fmt::format("{} is larger than the limit of {} MiB", path.string(), max_file_bytes >> 20));
  }
  if (std::ferror(file.get())) fail_to("read", path);
  return contents;
}

void write_file(const Path& path, std::string_view contents) { write_as(path, contents, path); }

void replace_file(const Path& path, const std::function<void(const Path&)>& make) {
  if (is_special(path)) {
    const TemporaryDirectory scratch;
    make(scratch / "output");
    return write_file(path, read_file(scratch / "output"));
  }
  std::error_code error;
  const Path destination = fs::weakly_canonical(fs::absolute(path), error);  // so a link stays a link
  if (error) fail_to("write", path, error.value());
  if (fs::is_directory(destination, error)) fail_to("write", path, EISDIR);
  if (access(destination.parent_path().c_str(), W_OK) != 0) fail_to("write", path);

  const HeldInterrupts held;
  const Path draft = destination.parent_path() / fmt::format(".mincc-{}", getpid());
  try {
    fs::remove(draft, error);
    make(draft);
    if (std::rename(draft.c_str(), destination.c_str()) != 0) fail_to("write", path);
  } catch (...) {
    fs::remove(draft, error);
    throw;
  }
}

void write_output(const Path& path, std::string_view contents) {
  if (path == "-") return write_all(stdout, contents, "standard output");
  if (is_special(path)) return write_file(path, contents);
  replace_file(path, [&](const Path& draft) { write_as(draft, contents, path); });
}

TemporaryDirectory::TemporaryDirectory() {
  const char* const preferred = std::getenv("TMPDIR");
  const Path parent = fs::absolute(preferred && *preferred ? preferred : "/tmp");
  std::string pattern = parent / "mincc-XXXXXX";
  if (!mkdtemp(pattern.data())) fail_to("make a temporary directory in", parent);
  path_ = pattern;
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Path own_executable() {
  // Unlike /proc/self/exe, this is there in a bare chroot too.
  return fs::canonical(reinterpret_cast<const char*>(getauxval(AT_EXECFN)));
}

}  // namespace mincc::driver
