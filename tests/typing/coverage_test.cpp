#include "checked_source.hpp"

namespace mincc::tests {
namespace {

std::string warnings(const std::string& cases) {
  const CheckedSource source("type t = A | B of int * bool type r = { x : bool; y : t } let f = function " +
                             cases);
  REQUIRE(source.checked.program.has_value());
  std::string text;
  for (const Diagnostic& warning : source.checked.diagnostics) text += warning.message;
  return text;
}

}  // namespace

TEST_CASE("a missing case comes with an example") {
  const auto [cases, example] = GENERATE(table<std::string, std::string>({
      {"A -> 0", "B (_, _)"},
      {"A -> 0 | B (_, true) -> 1", "B (_, false)"},
      {"0 -> 0 | 1 -> 1", "2"},
      {"[] -> 0 | [_] -> 1", "_ :: _ :: _"},
      {"'a' .. 'c' -> 0", "'d'"},
      {"[||] -> 0", "[|_|]"},
      {"{ x = true; _ } -> 0", "{x = false; _}"},
      {"Some x when x -> 0 | None -> 1", "Some _"},
  }));
  CHECK_THAT(warnings(cases), Catch::EndsWith(": " + example + " is left out"));
}

TEST_CASE("cases that cover every value draw no warning") {
  CHECK(warnings("A | B (_, true) -> 0 | B (_, false) -> 1").empty());
  CHECK(warnings(R"('\000' .. 'a' -> 0 | 'b' .. '\255' -> 1)").empty());
  CHECK(warnings("(true, _) | (_, true) -> 0 | (false, false) -> 1").empty());
  CHECK(warnings("x when x > 0 -> 0 | _ -> 1").empty());
}

TEST_CASE("a case that earlier ones cover is reported") {
  CHECK_THAT(warnings("(true, _) -> 0 | (false, _) -> 1 | (_, true) -> 2"), Catch::Contains("never used"));
  CHECK_THAT(warnings("'a' .. 'z' -> 0 | 'q' -> 1 | _ -> 2"), Catch::Contains("never used"));
}

}  // namespace mincc::tests
