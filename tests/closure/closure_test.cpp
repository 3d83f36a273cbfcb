#include "closure/convert.hpp"
#include "closure/passes.hpp"
#include "knormal_source.hpp"

namespace mincc::tests {
namespace {

using Catch::Contains;
using namespace closure;

TEST_CASE("a closure holds what its function captures, but no globals") {
  CHECK_THAT(f_after({convert}, "let f x = let g y = x + y in (g, 0)"), Contains("TupleAlloc @g, x"));
  CHECK_THAT(f_after({convert}, "let x = keep 1 let f () = let g y = x + y in (g, 0)"), !Contains("Alloc"));
}

TEST_CASE("a function that is only called gets what it captures as arguments") {
  const std::string text = "let f x = let g y = x + y in g 1 * g 2";
  CHECK_THAT(f_after({convert}, text), Contains("Alloc"));
  CHECK_THAT(f_after({flatten, convert}, text), Contains("ApplyDir @g(1, x)") && !Contains("Alloc"));
}

TEST_CASE("a closure is flat unless it is stored, compared, or can hold its own kind") {
  const auto flattened = [](const std::string& definition) {
    return f_after({flatten, convert}, definition + " let f x = use (fun y -> x + y) + 1");
  };
  CHECK_THAT(flattened("let use g = g 1"), !Contains("Alloc"));
  CHECK_THAT(flattened("let use g = let r = ref g in !r 1"), Contains("Alloc"));
  CHECK_THAT(flattened("let use g = if g == g then 1 else 0"), Contains("Alloc"));
  CHECK_THAT(flattened("let rec use g = if g 0 = 9 then 1 else use (fun y -> g y + 1)"), Contains("Alloc"));
}

TEST_CASE("a call with few targets is direct, even through data") {
  const auto call = [](const std::string& functions) {
    return f_after({find_call_targets, convert, call_directly},
                   "let table = [| " + functions + " |] let f i = table.(i) i + 1");
  };
  CHECK_THAT(call("(fun x -> x + 1)"), !Contains("ApplyCls"));
  CHECK(occurrences(call("(fun x -> x + 1); (fun x -> x + 2)"), "ApplyDir") == 2);
  CHECK_THAT(call("succ; pred; abs; (fun x -> x); (fun _ -> 0); (fun _ -> 1)"), Contains("ApplyCls"));
}

TEST_CASE("closures are followed through exceptions") {
  const std::string text =
      "exception E of (int -> int) let g x = raise (E (fun y -> x * y)) let f x = try g x with E h -> h x";
  CHECK_THAT(f_after({find_call_targets, convert, call_directly}, text), !Contains("ApplyCls"));
}

TEST_CASE("what is only passed round a recursion is removed") {
  const std::string text =
      "let rec g n junk = if n = 0 then (n, junk) else g (n - 1) (junk *. 2.) let f n = fst (g n 1.)";
  CHECK_THAT(text_of(tree_after({convert, remove_unused_arguments}, text + ";; keep f"), "g"),
             !Contains("Float"));
}

TEST_CASE("a tail call keeps the results that its callee returns") {
  const std::string text = "let g n = (n, 1.5) let h n = g (n + 1) let f n = (fst (h n), snd (g n));; keep f";
  CHECK_THAT(text_of(tree_after({convert, remove_unused_arguments}, text), "h"), Contains("-> Int, Float:"));
}

}  // namespace
}  // namespace mincc::tests
