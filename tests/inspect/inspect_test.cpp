#include <catch2/catch.hpp>

#include "blocks/read.hpp"
#include "inspect/assignment.hpp"
#include "inspect/graphs.hpp"
#include "inspect/page_data.hpp"

using namespace mincc;
using Catch::Contains;

namespace {

constexpr const char* swapping_loop = R"(mincc blocks 1
function @swap(a: Int, b: Int) -> Int
start:
  Jump test
test:
  x: Int = Phi start: a, again: y
  y: Int = Phi start: b, again: x
  If Less x, y then again else done
again:
  Jump test
done:
  Ret x
)";

void check_places(const std::string& assignment) {
  Sources sources;
  const blocks::Program program = blocks::read_fragment(sources.add("swap.ir", swapping_loop));
  inspect::check_assignment(program, sources.add("swap.regs", assignment), 0);
}

}  // namespace

TEST_CASE("a Phi may take any place that its operands leave") {
  CHECK_NOTHROW(check_places("@swap a r1\n@swap b r2\n@swap x r2\n@swap y r1"));
}

TEST_CASE("parameters arrive together, and so do Phis") {
  CHECK_THROWS_WITH(check_places("@swap a r1\n@swap b r1\n@swap x r1\n@swap y r2"), Contains("`a` and `b`"));
  CHECK_THROWS_WITH(check_places("@swap a r1\n@swap b r2\n@swap x r1\n@swap y r1"), Contains("`x` and `y`"));
}

TEST_CASE("a control-flow graph labels the edges of a test") {
  Sources sources;
  const Listing graph =
      inspect::control_flow_graphs(blocks::read_fragment(sources.add("a.ir", swapping_loop)));
  CHECK_THAT(graph.text, Contains("b0 -> b1;") && Contains("[label=then]") && Contains("[label=else]"));
}

TEST_CASE("a page's data cannot end the element that holds it") {
  Sources sources;
  sources.add("<a>.ml", "(* </script> *)");
  const std::string data = inspect::page_data({}, sources, [](const std::string&) { return ""; });
  CHECK_THAT(data, Contains("\\u003c/script>") && !Contains("<"));
}
