#include "typing/verdict.hpp"

namespace mincc::tests {

TEST_CASE("a signature hides what it leaves abstract, and no more") {
  const std::string base =
      "module type S = sig type t val x : t end module I = struct type t = int let x = 1 let y = 2 end ";
  CHECK(verdict(base + "module M : S = I let v = M.x") == "M.t");
  CHECK(verdict(base + "module M : S with type t = int = I let v = M.x + 1") == "int");
  CHECK(verdict(base + "module M : S with type t := int = I let v = M.x") == "int");
  CHECK(verdict(base + "module F (X : S) = struct let y = X.x end module M = F (I) let v = M.y + 1") ==
        "int");
  CHECK_FALSE(accepts(base + "module M : S = I let v = M.x + 1"));
  CHECK_FALSE(accepts(base + "module M : S = I let v = M.y"));
  CHECK_FALSE(accepts(base + "module F (X : S) = struct let y = X.x + 1 end"));
}

TEST_CASE("a functor applied to one name gives one type") {
  CHECK(accepts("module A = Set.Make (Int) module B = Set.Make (Int) let s = A.union A.empty B.empty"));
  CHECK_FALSE(
      accepts("module A = Set.Make (Int) module B = Set.Make (struct include Int end) let s = A.union "
              "A.empty B.empty"));
  CHECK_FALSE(accepts(
      "module F () = struct type t = T end module A = F () module B = F () let same = A.T = (B.T : B.t)"));
}

TEST_CASE("`module type of` keeps the types of an alias only") {
  const std::string base = "module M = struct type t = A end module K = M ";
  CHECK(accepts(base + "module N : module type of K = M let x : M.t = N.A"));
  CHECK_FALSE(accepts(base + "module N : module type of M = M let x : M.t = N.A"));
  CHECK(accepts("module Q : module type of Queue = Queue let q : int Queue.t = Q.create ()"));
}

TEST_CASE("a module that does not fit its signature is refused") {
  const std::string text =
      GENERATE("module M : sig val f : 'a -> 'a end = struct let f x = x + 1 end",
               "module M : sig val r : 'a list ref end = struct let r = ref [] end",
               "module M : sig type 'a t end = struct type t = int end",
               "module M : sig type +'a t end = struct type 'a t = 'a ref end",
               "module M : sig type t = { x : int } end = struct type t = { mutable x : int } end",
               "module M : sig exception E of int end = struct exception E of float end",
               "module M : sig end = functor (X : sig end) -> X",
               "type u = X of bool module type S = sig type t = X of int end with type t = u",
               "module M = struct exception E exception E end");
  CAPTURE(text);
  CHECK_FALSE(accepts(text));
}

TEST_CASE("signatures that double with each definition are refused") {
  std::string text = "module type S = sig type t end\n";
  for (int i = 0; i < 30; ++i) text += "module type S = sig module A : S module B : S end\n";
  CHECK_THAT(verdict(text), Catch::Contains("over 200,000 modules"));
}

TEST_CASE("the whole library is well typed") { CHECK(CheckedSource("", true).checked.diagnostics.empty()); }

TEST_CASE("a program pays only for the part of the library that it names") {
  const auto has_variable = [](const CheckedSource& source, std::string_view name) {
    return std::ranges::any_of(source.program().variables,
                               [&](const typing::Variable& each) { return each.name == name; });
  };
  const CheckedSource source("let l = List.concat_map");
  CHECK(has_variable(source, "concat_map"));
  CHECK_FALSE(has_variable(source, "partition"));
  CHECK(std::ranges::none_of(source.sources.files(),
                             [](const SourceFile& file) { return file.path.ends_with("hashtbl.ml"); }));
}

}  // namespace mincc::tests
