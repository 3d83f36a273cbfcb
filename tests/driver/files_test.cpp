#include "driver/files.hpp"

#include <catch2/catch.hpp>

#include "driver/failure.hpp"
#include "driver/process.hpp"

using namespace mincc::driver;

TEST_CASE("a file that fails half way replaces nothing, and leaves nothing") {
  const TemporaryDirectory folder;
  write_file(folder / "output", "old");
  const auto give_up = [](const Path& draft) {
    write_file(draft, "ne");
    fail("gave up");
  };
  CHECK_THROWS_WITH(replace_file(folder / "output", give_up), "gave up");
  CHECK(read_file(folder / "output") == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("an output that is a link stays one") {
  const TemporaryDirectory folder;
  write_file(folder / "real", "old");
  create_symlink(folder / "real", folder / "link");
  write_output(folder / "link", "new");
  CHECK(is_symlink(folder / "link"));
  CHECK(read_file(folder / "real") == "new");
}

TEST_CASE("arguments reach a shell command as plain words") {
  CHECK(filter({.words = shell_words("cat; printf '<%s>'", {"a b", "$HOME;"})}, "in", "sh") ==
        "in<a b><$HOME;>");
}
