#include "mono/monomorphise.hpp"

#include "checked_source.hpp"
#include "mono/print.hpp"
#include "support/diagnostic.hpp"

namespace mincc::mono {
namespace {

using Catch::Contains;
using tests::occurrences;

std::string translated(const std::string& text) {
  const tests::CheckedSource source(text);
  Program program = monomorphise(source.program(), source.sources);
  return print(program).text;
}

TEST_CASE("a function has one copy for each type at which it is used") {
  const std::string text = translated("let echo x = x;; echo 1, echo 2, echo 2.5");
  CHECK(occurrences(text, "let echo/") == 2);
  CHECK_THAT(text, Contains(": int -> int = fun x/") && Contains(": float -> float = fun x/"));
}

TEST_CASE("what nothing uses is not translated") {
  const std::string text = translated("let spare x = x;; List.length [1]");
  CHECK_THAT(text, Contains("List.length/") && !Contains("spare") && !Contains("List.rev"));
}

TEST_CASE("an effect in a generalised binding stays, once") {
  CHECK(occurrences(translated("let none = ignore (Sys.opaque_identity 7741); []"), "7741") == 1);
  CHECK(occurrences(translated("let none = Fun.const [] 7741;; 1 :: none, 1. :: none"), "7741") == 1);
}

TEST_CASE("a match tests each part once on each path, and has each body once") {
  const std::string text = translated(
      "type light = Red | Amber | Green "
      "let f a b = match a, b with Red, Red -> 7741 | Red, _ | _, Red -> 7742 | _ -> 7743;; f Red Green");
  CHECK(occurrences(text, "| Red ->") == 3);
  for (const char* body : {"7741", "7742", "7743"}) CHECK(occurrences(text, body) == 1);
  CHECK_THAT(text, !Contains("Match_failure("));
}

TEST_CASE("a match that misses a case raises Match_failure with its position") {
  CHECK_THAT(translated("let f x =\n  match x with 0 -> ();; f 1"),
             Contains("raise(Match_failure((\"./test.ml\", 2, 2)))"));
}

TEST_CASE("equality is a primitive on numbers, and a function of its own on data") {
  CHECK_THAT(translated("1.5 = 2.5"), Contains("%equal(1.5, 2.5)"));
  CHECK_THAT(translated("[1.5] = [2.5]"), Contains(": float list -> float list -> bool = fun"));
}

TEST_CASE("comparison of a non-regular type is refused") {
  CHECK_THROWS_AS(translated("type 'a nest = Stop | More of ('a * 'a) nest;; compare (Stop : int nest) Stop"),
                  CompileError);
}

}  // namespace
}  // namespace mincc::mono
