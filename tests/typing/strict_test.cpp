#include "typing/strict.hpp"

#include <catch2/catch.hpp>

#include "syntax/parse.hpp"

namespace mincc::tests {
namespace {

std::string strict_error(const std::string& text) {
  Sources sources;
  const std::vector<Diagnostic> errors = typing::check_strict(syntax::parse(sources.add("test.ml", text)));
  return errors.empty() ? "" : errors.front().message;
}

}  // namespace

TEST_CASE("textbook MinCaml passes the strict check") {
  const std::string text = GENERATE(
      "let rec gcd m n = if m = 0 then n else if m <= n then gcd m (n - m) else gcd n (m - n) in print_int "
      "(gcd 4 6)",
      "let rec adder x = let rec add y = x + y in add in print_int ((adder 3) 7)",
      "let a = Array.make 2 (1, 2.) in let (n, x) = a.(0) in a.(1) <- (-n, -. x); print_int (truncate (sqrt "
      "x))",
      "let rec f _ = () in let _ = f () in if not (1. < 2.) then () else print_newline ()");
  CHECK(strict_error(text).empty());
}

TEST_CASE("the strict check names what goes beyond it") {
  const auto [text, reason] = GENERATE(table<std::string, std::string>({
      {"let x = 1", "top-level definitions"},
      {"1 + 2", "type unit"},
      {"let rec id x = x in print_int (id 1); id ()", "polymorphism"},
      {"let rec add x y = x + y in let inc = add 1 in ()", "partial application"},
      {"let rec adder x = let rec add y = x + y in add in print_int (adder 3 7)", "partial application"},
      {"let f x = x in f ()", "functions other than"},
      {"if true then ()", "`if` without `else`"},
      {"print_int (2 * 3)", "`*`"},
      {"let l = [1] in ()", "lists"},
      {"1; ()", "not unit"},
  }));
  CHECK_THAT(strict_error(text), Catch::Contains(reason));
}

}  // namespace mincc::tests
