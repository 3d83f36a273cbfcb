// For the tests of the stages after parsing: a program's text, typed against the library in runtime/stdlib.
#pragma once

#include <catch2/catch.hpp>
#include <filesystem>
#include <fstream>
#include <map>

#include "typing/check.hpp"

namespace mincc::tests {

struct CheckedSource {
  Sources sources;
  typing::Checked checked;

  explicit CheckedSource(const std::string& text, bool whole_library = false) {
    std::map<std::string, std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::directory_iterator("runtime/stdlib")) {
      std::string module = entry.path().stem();
      module.front() = static_cast<char>(std::toupper(module.front()));
      paths[module] = entry.path();
    }
    typing::Library library{.check_everything = whole_library};
    for (const auto& entry : paths) library.modules.emplace_back(entry.first);
    library.parse = [&](Name module) {
      const std::filesystem::path& path = paths.at(module.string());
      std::ifstream file(path);
      return syntax::parse(sources.add(path, {std::istreambuf_iterator<char>(file), {}}, true));
    };
    const syntax::Tree tree = syntax::parse(sources.add("test.ml", text));
    checked = typing::check({{Name("Test"), &tree}}, library, sources);
  }

  const typing::Program& program() const {
    REQUIRE(checked.program.has_value());
    return *checked.program;
  }
};

/// How many times `part` occurs in `text`.
inline int occurrences(std::string_view text, std::string_view part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace mincc::tests
