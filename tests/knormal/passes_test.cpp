#include "knormal_source.hpp"

namespace mincc::tests {
namespace {

using Catch::Contains;
using namespace knormal;

void make_loops(Program& program) { loop_under_constructors(program, nullptr); }

TEST_CASE("only functions that need each other stay in one group") {
  const std::string start = "let f n = let rec a x = 1 + b x and b x = ";
  CHECK(occurrences(f_after({split_groups}, start + "2 * b x in a n"), "let rec") == 3);
  CHECK(occurrences(f_after({split_groups}, start + "2 * a x in a n"), "let rec") == 2);
}

TEST_CASE("a recursive function is cloned for a known function that it passes on") {
  const std::string text =
      "let rec sum g n = if n = 0 then 0 else g n + sum g (n - 1) let f n = sum (fun x -> x * x) n + sum abs "
      "n";
  CHECK_THAT(f_after({bind_static_arguments, tests::simplify}, text),
             Contains("Mul") && !Contains("ApplyCls g"));
}

TEST_CASE("a function argument that changes is left alone") {
  const std::string text = "let rec f g h n = if n = 0 then 0 else g n + f h g (n - 1)";
  CHECK(f_after({bind_static_arguments}, text) == f_after({}, text));
}

TEST_CASE("a function that only returns a function takes both sets of arguments") {
  const std::string rest = " fun x -> if x = 0 then k else f (k + 1) (x - 1);; keep (f 1 2)";
  CHECK_THAT(print(tree_after({uncurry}, "let rec f n = let k = n * n in" + rest)).text,
             Contains("and f.2("));
  CHECK_THAT(print(tree_after({uncurry}, "let rec f n = let k = keep n in" + rest)).text,
             !Contains("and f.2("));
}

TEST_CASE("local functions that return to one place become a loop") {
  const std::string loops =
      "let f n = let rec even i = i = 0 || odd (i - 1) and odd i = i <> 0 && even (i - 1) in ";
  CHECK_THAT(f_after({contify}, loops + "even n"), !Contains("Apply"));
  CHECK_THAT(f_after({contify}, loops + "even n = odd n"), Contains("Apply"));
}

TEST_CASE("a call under a constructor becomes a loop if no effect follows it") {
  const std::string start = "let rec f = function [] -> [] | x :: rest -> ";
  CHECK_THAT(f_after({tests::simplify, make_loops}, start + "x + 1 :: f rest"), !Contains("ApplyCls"));
  CHECK_THAT(f_after({tests::simplify, make_loops}, start + "1 / x :: f rest"), Contains("ApplyCls"));
}

TEST_CASE("partial applications of one function share their code") {
  const std::string text = "let[@inline never] g a b = a + b let f n = (g n, g (n + 1))";
  CHECK_THAT(f_after({tests::simplify, share_partial_applications}, text),
             Contains("partial(n)") && !Contains("ApplyCls g"));
}

}  // namespace
}  // namespace mincc::tests
