#include "virtual_asm/place_data.hpp"

#include "closure/convert.hpp"
#include "knormal_source.hpp"

namespace mincc::tests {
namespace {

using Catch::Contains;

std::string placed(const std::string& text) {
  return f_after({simplify, closure::convert, virtual_asm::place_data}, text);
}

TEST_CASE("a top-level record has a static address") {
  CHECK_THAT(placed("let count = ref 0 let f () = !count"), Contains("Ld [@count]"));
}

TEST_CASE("any other top-level value has a cell") {
  CHECK_THAT(placed("let n = keep 1 let f x = x + n"), Contains("Ld [@n]"));
}

TEST_CASE("constant data is static only if it is immutable") {
  CHECK_THAT(placed("let f () = [1; 2; 3]"), !Contains("Alloc"));
  CHECK_THAT(placed("let f () = ref 1"), Contains("Alloc"));
}

}  // namespace
}  // namespace mincc::tests
