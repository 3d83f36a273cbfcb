#include "support/source.hpp"

#include <catch2/catch.hpp>

namespace mincc {

TEST_CASE("a location names its file, line and column") {
  Sources sources;
  sources.add("a.ml", "let a = 1\n");
  const SourceFile& second = sources.add("b.ml", "let b =\n  22\n");
  const Location number{second.start + 10, second.start + 12};

  CHECK(sources.text(number) == "22");
  CHECK(sources.position(number).file == &second);
  CHECK(sources.position(number).line == 2);
  CHECK(sources.position(number).column == 2);
}

}  // namespace mincc
