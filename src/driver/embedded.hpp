// Files that the build embeds in the compiler, so that it has nothing to look for when it starts.
#pragma once

#include <span>
#include <string_view>

namespace mincc::driver {

struct EmbeddedFile {
  std::string_view name;  ///< such as "list.ml"
  std::string_view text;
};

/// The ML source in runtime/stdlib, in order of name.
std::span<const EmbeddedFile> library_files();
/// The page, style and scripts in src/inspect/explorer.
std::span<const EmbeddedFile> explorer_files();

}  // namespace mincc::driver
