#include "typing/verdict.hpp"

namespace mincc::tests {

using Catch::Contains;

TEST_CASE("inference finds the most general type") {
  CHECK(verdict("let compose f g x = f (g x)") == "('a -> 'b) -> ('c -> 'a) -> 'c -> 'b");
  CHECK(verdict("let rec map f = function [] -> [] | x :: r -> f x :: map f r") ==
        "('a -> 'b) -> 'a list -> 'b list");
  CHECK(verdict("let pair = let id x = x in (id 1, id true)") == "int * bool");
  CHECK(verdict("let f x = let g y = (x, y) in (g 1, g 2.)") == "'a -> ('a * int) * ('a * float)");
  CHECK(verdict("let f (type t) (x : t) = [x]") == "'a -> 'a list");
  CHECK(verdict("let pair = match fun x -> x with id -> (id 1, id true)") == "int * bool");
  CHECK(verdict("let f = function Ok n -> Ok (n > 0) | Error _ as e -> e") ==
        "(int, 'a) result -> (bool, 'a) result");
}

TEST_CASE("only values, and covariant variables, are generalised") {
  CHECK(verdict("let r = ref []") == "'_a list ref");
  CHECK(verdict("let l = List.rev []") == "'a list");
  CHECK(verdict("let f = List.map (fun x -> x)") == "'_a list -> '_a list");
  CHECK(verdict("let f = print_int 1; fun x -> x") == "'a -> 'a");
  CHECK(verdict("let l = Fun.id (lazy [])") == "'a list lazy_t");
  CHECK(verdict("type 'a t = { mutable v : 'a } let c = { v = None }") == "'_a option t");
}

TEST_CASE("labels commute, and optional arguments drop out") {
  const std::string f = "let f ?(by = 1) ~from x = from + by * x ";
  CHECK(verdict(f) == "?by:int -> from:int -> int -> int");
  CHECK(verdict(f + "let g = f 2") == "from:int -> int");
  CHECK(verdict(f + "let g = f ~from:2") == "?by:int -> int -> int");
  CHECK(verdict(f + "let g = f 2 3") == "int");
  CHECK(verdict(f + "let g = List.map (f ~from:0)") == "int list -> int list");
}

TEST_CASE("a known type chooses among fields and constructors") {
  const std::string types = "type a = { x : int } type b = { x : float; y : int } type c = A | B type d = A ";
  CHECK(verdict(types + "let f r = r.x") == "b -> float");
  CHECK(verdict(types + "let f (r : a) = r.x") == "a -> int");
  CHECK(verdict(types + "let r = { x = 1 }") == "a");
  CHECK(verdict(types + "let l = [B; A]") == "c list");
  CHECK(verdict(types + "let rec f () = g ~c:A () and g ?(c : c = B) () = 0") == "?c:c -> unit -> int");
}

TEST_CASE("a format has the type of its conversions") {
  CHECK(verdict(R"(let f = Printf.sprintf "%d %s %*.2f")") == "int -> string -> int -> float -> string");
  CHECK(verdict(R"(let f () = Scanf.scanf " %d %s" (fun a b -> (a, b)))") == "unit -> int * string");
}

TEST_CASE("an ill-typed program is refused") {
  const std::string text = GENERATE(
      "let r = ref [] let () = r := [1]; r := [true]", "let f g = (g 1, g true)",
      "let f x = let y = x in (y + 1, not y)", "let f x = x x",
      "let f = match ref [] with r -> r := [1]; r := [true]", "let f x = match x with id -> (id 1, id true)",
      "let f = match [] with [1] -> 0 | [true] -> 1 | _ -> 2", "let f : 'a. 'a -> 'a = fun x -> x + 1",
      "let f (type t) (x : t) : int = x", "let r = ref [] type t = T let () = r := [T]", "let rec x = x + 1",
      "let rec l = List.rev l", "let f g = g ~x:0 ~y:0; g ~y:0 ~x:0", "let f = List.iter (fun x -> x + 1)",
      "type +'a t = 'a -> unit", "type t = private A let x = A", "type t = A of { x : int } let f (A r) = r",
      "module A = struct type t = { x : int } end type u = { x : int } let f (r : u) = r.A.x",
      "module A = struct type t = C end type u = C let c : u = A.C", "let f (q : int Queue.t) = q.length",
      "let f = Hashtbl.locate");
  CAPTURE(text);
  CHECK_FALSE(accepts(text));
}

TEST_CASE("a type that doubles with each definition is refused") {
  std::string text = "let pair = []\n";
  for (int i = 0; i < 30; ++i) text += "let pair = (pair, pair)\n";
  CHECK_THAT(verdict(text), Contains("too large"));
}

TEST_CASE("each definition's error is reported, and none that follows from one") {
  const CheckedSource source(
      "let a = 1 + true let b = a + a let c = unknown type t = u let d : t = 1 let e = not 1");
  CHECK(source.checked.diagnostics.size() == 4);
}

}  // namespace mincc::tests
