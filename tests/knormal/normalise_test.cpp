#include "knormal/normalise.hpp"

#include "checked_source.hpp"
#include "knormal/print.hpp"
#include "knormal/verify.hpp"
#include "mono/monomorphise.hpp"

namespace mincc::knormal {
namespace {

using Catch::Contains;

/// The K-normal form of the function `f` that `text` defines.
std::string form_of_f(const std::string& text, BoundsChecks checks = BoundsChecks::On) {
  const tests::CheckedSource source(text + ";; ignore f");
  mono::Program ground = mono::monomorphise(source.program(), source.sources);
  const Program program = normalise(ground, checks);
  verify(program);
  const Listing listing = print(program);
  const auto section = std::ranges::find(listing.sections, "f", &Listing::Section::title);
  REQUIRE(section != listing.sections.end());
  return listing.text.substr(section->offset, std::next(section)->offset - section->offset);
}

TEST_CASE("small tuples and variants travel in registers") {
  CHECK_THAT(form_of_f("let f n = (n + 1, 1.5)"), Contains("-> Int, Float:") && !Contains("Alloc"));
  CHECK_THAT(form_of_f("let f x = Some (x +. 1.)"), Contains("-> Int, Float:") && !Contains("Alloc"));
  CHECK_THAT(form_of_f("let f (s : string) = Some s"), Contains("-> Ptr:") && !Contains("Alloc"));
}

TEST_CASE("data with an identity, or that contains itself, is an object") {
  CHECK_THAT(form_of_f("let f n = ref (n + 1)"), Contains("TupleAlloc"));
  CHECK_THAT(form_of_f("let f x = [x +. 1.]"), Contains("TupleAlloc"));
  CHECK_THAT(form_of_f("let f n = (n, n + 1);; f 1 == f 2"), Contains("TupleAlloc"));
}

TEST_CASE("arrays hold small records in place, and booleans as bytes") {
  CHECK_THAT(form_of_f("type p = { x : float; y : float } let f a i = a.(i).y"), Contains("i*16"));
  CHECK_THAT(form_of_f("let f a i = not a.(i)"), Contains("BLd"));
}

TEST_CASE("indices and divisors are checked") {
  CHECK_THAT(form_of_f("let f a i = a.(i) + 1"), Contains("Check Below"));
  CHECK_THAT(form_of_f("let f a i = a.(i) + 1", BoundsChecks::Off), !Contains("Check"));
  CHECK_THAT(form_of_f("let f a b = a / b", BoundsChecks::Off), Contains("Check NotEqual"));
  CHECK_THAT(form_of_f("let f a = a / 3"), !Contains("Check"));
}

TEST_CASE("a closure takes as many arguments at once as every closure of its type can") {
  const std::string call = "let f g = g 1. 2. +. 3.;; f (fun a b -> a +. b);; ";
  CHECK(tests::occurrences(form_of_f(call), "ApplyCls") == 1);
  CHECK(tests::occurrences(form_of_f(call + "f (fun a -> ignore a; sqrt)"), "ApplyCls") == 2);
}

TEST_CASE("dense cases become a table, and sparse ones a search") {
  CHECK_THAT(form_of_f("let f = function 1 -> 5 | 2 -> 3 | 3 -> 9 | 4 -> 1 | 5 -> 7 | _ -> 0"),
             Contains("switch"));
  CHECK_THAT(form_of_f("let f = function 1 -> 5 | 2000 -> 3 | 3000000 -> 9 | _ -> 0"), !Contains("switch"));
}

}  // namespace
}  // namespace mincc::knormal
