#include "knormal_source.hpp"

namespace mincc::tests {
namespace {

using Catch::Contains;

std::string simplified(const std::string& text) { return f_after({simplify}, text); }

TEST_CASE("known functions are inlined into higher-order ones, and constants fold") {
  CHECK_THAT(simplified("let twice g x = g (g x) let f () = twice (fun n -> n + 1) 5"),
             Contains("yield 7") && !Contains("Apply"));
}

TEST_CASE("a match on a known constructor is decided") {
  CHECK_THAT(simplified("let f x = match [x; 2] with [] -> 0 | y :: _ -> y + 1"),
             Contains("Add x, 1") && !Contains("Alloc") && !Contains("if "));
}

TEST_CASE("a mutable field is read again") {
  CHECK_THAT(simplified("let f g = let r = ref 1 in g r; !r + 0"), Contains("Ld"));
}

TEST_CASE("dead code goes, but effects and checks stay") {
  CHECK_THAT(simplified("let f a b = ignore (a * b); ignore (a / b); 0"),
             Contains("Check") && !Contains("Mul"));
}

TEST_CASE("attributes overrule the cost model") {
  const std::string large = "g x = x * x * x * x * x * x * x * x * x * x * x * x * x * x let f x = g (g x)";
  CHECK_THAT(simplified("let " + large), Contains("Apply"));
  CHECK_THAT(simplified("let[@inline] " + large), !Contains("Apply"));
  CHECK_THAT(simplified("let[@inline never] g x = x + 1 let f x = g x"), Contains("Apply"));
}

TEST_CASE("inlining ends, and stays small, when each function calls the last twice") {
  std::string text = "let g0 h x = h (x + 1) + 0";
  for (int level = 1; level <= 40; ++level) {
    const std::string last = "g" + std::to_string(level - 1);
    text += " let[@inline] g" + std::to_string(level) + " h x = " + last + " h (" + last + " h x)";
  }
  CHECK(knormal::print(tree_after({simplify}, text + ";; keep (g40 (fun x -> x * x) (keep 1))")).text.size() <
        2'000'000);
}

TEST_CASE("a function that is applied to itself is not inlined for ever") {
  CHECK_THAT(simplified("type t = T of (t -> int) let apply (T g as t) = g t let f () = apply (T apply)"),
             Contains("Apply"));
}

TEST_CASE("remarks name what was inlined") {
  knormal::Program program = tree_after({}, "let next x = x + 1 let f x = next (next x);; keep f");
  Remarks remarks;
  knormal::simplify(program, &remarks);
  CHECK(std::ranges::count(remarks, "inlined next", &Remark::message) == 2);
}

}  // namespace
}  // namespace mincc::tests
