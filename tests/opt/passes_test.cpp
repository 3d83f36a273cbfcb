// Each pass is tested as text in, text out: cases/NAME.ir must become cases/NAME.after.ir. When it does not,
// `--emit blocks --passes` with the same passes shows what it became; MINCC_UPDATE=1 writes that to the file.
#include "opt/passes.hpp"

#include <catch2/catch.hpp>
#include <fstream>
#include <sstream>

#include "blocks/print.hpp"
#include "blocks/read.hpp"
#include "blocks/verify.hpp"

namespace mincc::opt {
namespace {

std::string contents(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

template <class... Passes>
void check_case(const std::string& name, Passes... passes) {
  const std::string stem = "tests/opt/cases/" + name;
  Sources sources;
  blocks::Program program = blocks::read_fragment(sources.add(name, contents(stem + ".ir")));
  Context context(program);
  ((context.run(passes), blocks::verify(program)), ...);

  const std::string after = blocks::print(program).text;
  if (std::getenv("MINCC_UPDATE") != nullptr) std::ofstream(stem + ".after.ir") << after;
  CHECK(after == contents(stem + ".after.ir"));
}

}  // namespace

TEST_CASE("accumulate_calls") { check_case("accumulate_calls", accumulate_calls); }
TEST_CASE("convert_ifs") { check_case("convert_ifs", convert_ifs, simplify_branches); }
TEST_CASE("copy_returns") { check_case("copy_returns", copy_returns, simplify_branches); }
TEST_CASE("expand_switches") { check_case("expand_switches", expand_switches, simplify_branches); }
TEST_CASE("factor_phis") { check_case("factor_phis", factor_phis, remove_dead_code); }
TEST_CASE("hoist_invariants") { check_case("hoist_invariants", hoist_invariants); }
TEST_CASE("inline_base_cases") { check_case("inline_base_cases", inline_base_cases, simplify_branches); }
TEST_CASE("inline_calls") { check_case("inline_calls", inline_calls); }
TEST_CASE("load_through_null") { check_case("load_through_null", load_through_null, simplify_branches); }
TEST_CASE("loop_tail_calls") { check_case("loop_tail_calls", loop_tail_calls); }
TEST_CASE("merge_arms") { check_case("merge_arms", merge_arms); }
TEST_CASE("mask_remainders") { check_case("mask_remainders", mask_remainders); }
TEST_CASE("nest_loops") { check_case("nest_loops", nest_loops); }
TEST_CASE("reduce_sums") { check_case("reduce_sums", reduce_sums); }
TEST_CASE("number_values") { check_case("number_values", number_values, remove_dead_code); }
TEST_CASE("remove_dead_code") { check_case("remove_dead_code", remove_dead_code); }
TEST_CASE("remove_dead_stores") { check_case("remove_dead_stores", remove_dead_stores); }
TEST_CASE("remove_unused_functions") { check_case("remove_unused_functions", remove_unused_functions); }
TEST_CASE("replace_scalars") { check_case("replace_scalars", replace_scalars, remove_dead_code); }
TEST_CASE("rotate_loops") { check_case("rotate_loops", rotate_loops, simplify_branches); }
TEST_CASE("simplify_branches") { check_case("simplify_branches", simplify_branches); }
TEST_CASE("sink_instructions") { check_case("sink_instructions", sink_instructions); }
TEST_CASE("thread_jumps") { check_case("thread_jumps", thread_jumps, remove_dead_code); }
TEST_CASE("unroll_recursion") { check_case("unroll_recursion", unroll_recursion, simplify_branches); }
TEST_CASE("use_ranges") { check_case("use_ranges", use_ranges); }
TEST_CASE("version_loops") { check_case("version_loops", version_loops); }

TEST_CASE("summarise_effects") {
  check_case("summarise_effects", summarise_effects, number_values, simplify_branches, remove_dead_code);
}

TEST_CASE("unroll_loops") {
  check_case("unroll_loops", unroll_loops, number_values, simplify_branches, remove_dead_code);
}

TEST_CASE("remarks point at the allocations and the checks that remain") {
  Sources sources;
  blocks::Program program = blocks::read_fragment(sources.add("costs.ir", R"(mincc blocks 1
tuple @bounds ()
function @f(i: Int, n: Int) -> Ptr
start:
  Check Below i, n, @bounds
  p: Ptr = TupleAlloc i, n
  Ret p
)"));
  Remarks remarks;
  Context(program, &remarks).run(remark_on_costs);

  REQUIRE(remarks.size() == 2);
  CHECK(sources.position(remarks[0].location).line == 5);
  CHECK(remarks[0].message == "a bounds check remains");
  CHECK(sources.position(remarks[1].location).line == 6);
  CHECK(remarks[1].message == "allocates 24 bytes");
}

}  // namespace mincc::opt
