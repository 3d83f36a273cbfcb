#include "syntax/parse.hpp"

#include <catch2/catch.hpp>

#include "support/render.hpp"
#include "syntax/limits.hpp"
#include "syntax/print.hpp"

using namespace mincc;
using Catch::Contains;
using Catch::StartsWith;
using syntax::Dialect;

namespace {

/// The printed tree, or the rendered error.
std::string parsed(const std::string& text, Dialect dialect = Dialect::OCaml, const char* path = "t.ml") {
  Sources sources;
  try {
    std::string tree = syntax::print(syntax::parse(sources.add(path, text), dialect));
    if (!tree.empty()) tree.pop_back();
    return tree;
  } catch (const CompileError& error) {
    return render(error.diagnostic, sources);
  }
}

struct Example {
  const char* source;
  const char* result;
};

void check_trees(std::initializer_list<Example> examples) {
  for (const auto& [source, tree] : examples) {
    INFO(source);
    CHECK(parsed(source) == tree);
  }
}

void check_errors(std::initializer_list<Example> examples) {
  for (const auto& [source, message] : examples) {
    INFO(source);
    CHECK_THAT(parsed(source), StartsWith("t.ml:") && Contains(message));
  }
}

std::string repeated(const std::string& text, int count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

}  // namespace

TEST_CASE("operators group as in OCaml") {
  check_trees({
      {"a + b * c - d", "(- (+ a (* b c)) d)"},
      {"a lsl b lsl c", "(lsl a (lsl b c))"},
      {"a lor b land c", "(land (lor a b) c)"},
      {"a :: b + c :: d @ e", "(@ (:: a (+ b c) d) e)"},
      {"a || b && c = d", "(|| a (&& b (= c d)))"},
      {"r := a, b, c", "(:= r (tuple a b c))"},
      {"x |> f @@ g", "(|> x (@@ f g))"},
      {"- x ** y", "(** (~- x) y)"},
      {"- f x", "(~- (f x))"},
      {"f -1", "(- f 1)"},
      {"a * - 1.5", "(* a -1.5)"},
      {"x=-1", "(=- x 1)"},
      {"r:=!r+1", "(:= r (+ (! r) 1))"},
      {"!r.x", "(field (! r) x)"},
      {"not a = b", "(= (not a) b)"},
      {"f Some x", "(f Some x)"},
      {"(f a) b", "((f a) b)"},
  });
}

TEST_CASE("open-ended expressions reach as far right as they can") {
  check_trees({
      {"if a then b; c", "(block (if a b) c)"},
      {"if a then b else c, d", "(if a b (tuple c d))"},
      {"if a then if b then c else d", "(if a (if b c d))"},
      {"if a then let x = 1 in b; c else d", "(if a (block (let (x 1)) b c) d)"},
      {"[fun x -> a; b]", "(list (fun x -> (block a b)))"},
      {"1 + let x = 2 in x + 3", "(+ 1 (block (let (x 2)) (+ x 3)))"},
      {"match a with A -> match b with B -> 1 | C -> 2", "(match a (A -> (match b (B -> 1) (C -> 2))))"},
      {"a + b.(i) <- c, d; e;", "(block (+ a (Array.set b i (tuple c d))) e)"},
  });
}

TEST_CASE("sugar is removed") {
  check_trees({
      {"let f x : t = e", "(let (f (fun x -> (: e t))))"},
      {"s.[0] <- s.[1]", "(Bytes.set s 0 (String.get s 1))"},
      {"a.%{i} <- 1", "(.%{}<- a i 1)"},
      {"{r with x; M.y = 1}", "(record r with (x x) (M.y 1))"},
      {"f ~x ?y ~z:1", "(f ~x: x ?y: y ~z: 1)"},
      {"fun ~a ?(b = 1) ?c:d (type t) -> e", "(fun ~a: a ?b: (default b 1) ?c: d (type t) -> e)"},
      {"let* x = a and+ y in c", "(let* (block (let ((left) a)) (and+ (left) y)) (fun (tuple x y) -> c))"},
      {"M.(x)", "(block (open M) x)"},
      {"(::) (a, b)", "(:: a b)"},
      {"let f : type a. a t = e", "(let ((: f (forall a (t 'a))) (fun (type a) -> (: e (t a)))))"},
  });
}

TEST_CASE("patterns") {
  check_trees({
      {"let a :: b, c | d as e = v", "(let ((as (| (tuple (:: a b) c) d) e) v))"},
      {"let a as b, c = v", "(let ((tuple (as a b) c) v))"},
      {"function Some Some -1 | 'z'..'a' -> 0", "(function ((| (Some (Some -1)) (.. 'a' 'z')) -> 0))"},
      {"function {a; b = [|_|]; _} when c -> 0", "(function ((record (a a) (b (array _))) when c -> 0))"},
      {"match a with exception E | lazy () -> 0", "(match a ((| (exception E) (lazy ())) -> 0))"},
  });
}

TEST_CASE("declarations and modules") {
  check_trees({
      {"type +'a t = A | B of 'a * int | C of {mutable f : x:int -> ?y:'a -> u}",
       "(type (t +'a (A) (B 'a int) (C (mutable f : (-> ~x: int (-> ?y: 'a u))))))"},
      {"type nonrec t = (a, b) M.t list and u = M.u = private A",
       "(type nonrec (t = (list (M.t a b))) (u private = M.u (A)))"},
      {"type t = Set.Make(M).t", "(type (t = (inside (Set.Make M) t)))"},
      {"exception E of int exception F = M.E", "(exception (E int))\n(exception (F) = M.E)"},
      {"external f : t = \"slow\" \"fast\"", "(external f t \"fast\")"},
      {"module F (X : S) : T with type t := u = G (X) ()",
       "(module F (functor (X S) (: ((G X)) (with T (type t := u)))))"},
      {"let x = 1;; f x;; let y = 2 in y", "(let (x 1))\n(f x)\n(block (let (y 2)) y)"},
      {"", ""},
  });
  CHECK(parsed("val x : int module M : S include T", Dialect::OCaml, "t.mli") ==
        "(val x int)\n(module M : S)\n(include T)");
}

TEST_CASE("attributes reach their owners") {
  check_trees({
      {"let[@inline never] rec f = a and[@x] g = b [@@ocaml.y]",
       "(let rec (f [@inline \"never\"] a) (g [@x] [@y] b))"},
      {"(f [@tailcall]) x", "(([@tailcall] f) x)"},
      {"type t [@@abstract] [@@@warning [1; 2]]", "(type (t [@abstract]))"},
      {"let a = b; [@@inline] let c = d", "(let (a [@inline] b))\n(let (c d))"},
  });
}

TEST_CASE("literals") {
  check_trees({
      {"0x7fffffffffffffff, 4611686018427387904, 017, 0b1_1", "(tuple -1 -4611686018427387904 17 3)"},
      {"0xffffffffl, -9223372036854775808L", "(tuple -1l -9223372036854775808L)"},
      {"1., 1_0e-1, 0x1.8p1", "(tuple 1.0 1.0 3.0)"},
      {R"('\'', '\065', '\x41', '\o101', '"')", R"((tuple '\'' 'A' 'A' 'A' '"'))"},
      {"\"\\q\\u{e9}\\\r\n  a\r\n\"", R"("\\q\195\169a\n")"},
      {R"({x|\n|}|x})", R"("\\n|}")"},
  });
  check_errors({
      {"4611686018427387905", "too large for the type int"},
      {"2147483649l", "too large for the type int32"},
      {R"("\999")", "at most 255"},
      {R"("\u{d800}")", "not the code of a Unicode character"},
      {"2x", "neither a number nor a name"},
      {"f 'ab'", "double quotes"},
  });
}

TEST_CASE("comments hold any bytes") {
  check_trees({
      {R"((* " *) " *) 1)", "1"},
      {R"((* '"' (* don't *) {| *) |} "\999" *) 1)", "1"},
      {R"((* 5" wide *) "a")", "\"a\""},
      {"(* \xa4\xa2 \xe9 \xff *) 1", "1"},
      {"(* \x82\xa0 \"\x95\\\" *) 1 (* \" *)", "1"},  // Shift-JIS, with a second byte that is a backslash
      {"\xef\xbb\xbf"
       "f\r\n\tx",
       "(f x)"},
  });
  CHECK(parsed(R"((* " *) 1 (* " *))", Dialect::MinCaml) == "1");
}

TEST_CASE("the habits of MinCaml programs need the flag") {
  const char* const program = "open MiniMLRuntime;; let true = 1 in let false = 0 in x";
  CHECK(parsed(program, Dialect::MinCaml) == "x");
  CHECK_THAT(parsed(program), Contains("--mincaml"));
}

TEST_CASE("what is outside the language is refused by name") {
  check_errors({
      {"object end", "support objects"},
      {"f a#m", "support objects"},
      {"class c = d", "support objects"},
      {"type t = < m : int >", "support objects"},
      {"f `A", "support polymorphic variants"},
      {"type t = [ `A ]", "support polymorphic variants"},
      {"type _ t = A : int t", "support GADTs"},
      {"f (module M)", "support first-class modules"},
      {"module M = (val x)", "support first-class modules"},
      {"module rec M : S = N", "support recursive modules"},
      {"type t = { f : 'a. 'a }", "support polymorphic fields"},
      {"match a with effect E, k -> 1", "support effect handlers"},
      {"type t = ..", "support extensible variant types"},
      {"type exn += A", "support extensible variant types"},
      {"a.{0}", "support Bigarray"},
      {"1n", "support nativeint"},
      {"#use \"a.ml\"", "support toplevel directives"},
  });
}

TEST_CASE("syntax errors point at the cause") {
  CHECK(parsed("let a = (f x\nlet b = 2\n") ==
        "t.ml:1:9: error: this `(` is never closed\n"
        "    1 | let a = (f x\n"
        "      |         ^\n"
        "t.ml:2:1: note: expected `)`, but found `let`\n"
        "    2 | let b = 2\n"
        "      | ^^^\n");
  check_errors({
      {"f (a))", "1:6: error: this `)` has no `(` to close"},
      {"[1; (2]", "1:5: error: this `(` is never closed"},
      {"while a do\n b\n", "1:9: error: this `do` is never closed"},
      {"a\n(* (* *)", "2:1: error: this comment is never closed"},
      {"fold (*) 1", "`( * )`"},
      {"f \"a\nb", "1:3: error: this string is never closed"},
      {"let f val = 1", "`val` is a keyword"},
      {"if a then b; c else d", "`begin ... end`"},
      {"if a b else c", "this `if` needs its `then`"},
      {"let () = a;\nlet b = 1\nlet c = 2", "remove the `;`"},
      {"let a = 1\nfor i = 1 to 2 do () done", "`let () =`"},
      {"map fun x -> x", "needs parentheses"},
      {"Some f x", "`Some (f x)`"},
      {"x <- 1", "`:=`"},
      {"(r.x) <- 1", "assigns only to"},
      {"let x =-1", "put a space"},
      {"fun x => x", "the arrow is `->`"},
      {"{a = 1; b = 2 c = 3 ->}", "expected `}`"},
      {"1. +. .5", "as in `0.5`"},
      {"let F x y = 1", "lowercase"},
      {"a\xe3\x80\x80"
       "b",
       "a full-width space (U+3000)"},
      {"f \xe2\x80\x9c"
       "a\xe2\x80\x9d",
       "a curly quote (U+201C)"},
      {"\xff\xfe", "UTF-16"},
  });
}

TEST_CASE("length costs no depth, and depth has a limit") {
  const int many = syntax::max_nesting + 1;
  CHECK_THAT(parsed(repeated("let x = 1 in f x; ", many) + "x"), StartsWith("(block"));
  CHECK_THAT(parsed(repeated("1 :: ", many) + "[]"), StartsWith("(::"));
  CHECK_THAT(parsed(repeated("1 + ", many) + "1"), Contains("nested more than 50000 levels"));
  CHECK_THAT(parsed("a" + repeated(".f", many)), Contains("nested more than"));
  // Each sum is within the limit; the one on top of the other is not.
  const std::string half = repeated(" + 1", many / 2);
  CHECK_THAT(parsed("(1" + half + ")" + half), Contains("nested more than"));
  // A grammar that read a bracket's content twice would never finish this.
  CHECK(parsed(repeated("(", 200) + "1" + repeated(")", 200)) == "1");
}
