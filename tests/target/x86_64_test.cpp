// The shape of the code for small functions. That the code is right is for the golden cases to show.
#include <catch2/catch.hpp>

#include "blocks/read.hpp"
#include "machine/compile.hpp"
#include "opt/lower_integers.hpp"
#include "target/targets.hpp"

using namespace mincc;
using Catch::Contains;

namespace {

/// The instructions and labels of `@f`, one after another with `; ` between them.
std::string code_of(const std::string& functions, const machine::Options& options = {}) {
  Sources sources;
  blocks::Program program = blocks::read(sources.add("test.ir",
                                                     "mincc blocks 1\nmain @main\nforeign @keep \"keep\"\n"
                                                     "tuple @closure (@f)\ntuple @error ()\n"
                                                     "function @main()\nb:\nApplyC @keep(@closure)\nRet\n" +
                                                         functions));
  opt::lower_integers(program);
  const std::string text =
      machine::compile(std::move(program), *target::make_x86_64(), sources, options).text;

  std::istringstream lines(text.substr(text.find("\nml.f:\n") + 7));
  std::string code;
  for (std::string line; std::getline(lines >> std::ws, line) && !line.starts_with(".size");) {
    std::ranges::replace(line, '\t', ' ');
    if (!line.starts_with('#')) code += (code.empty() ? "" : "; ") + line;
  }
  return code;
}

const std::string recursive = R"(
function @f(n: Int) -> Int
b0:
  If Less n, 2 then b1 else b2
b1:
  Ret n
b2:
  m: Int = Sub n, 1
  r: Int = ApplyDir @f(m)
  s: Int = Add r, n
  Ret s
)";

}  // namespace

TEST_CASE("a load is folded into its one user") {
  CHECK(code_of(R"(
function @f(n: Int, p: Ptr) -> Int
b0:
  x: Int = Ld [p + 8] {class 1}
  s: Int = Add x, n
  Ret s
)") == "addq 8(%rsi), %rax; ret");
}

TEST_CASE("a load is not folded past a store") {
  CHECK_THAT(code_of(R"(
function @f(n: Int, p: Ptr) -> Int
b0:
  x: Int = Ld [p + 8] {class 1}
  St 0, [p + 8] {class 1}
  s: Int = Add x, n
  Ret s
)"),
             Catch::StartsWith("movq 8(%rsi), "));
}

TEST_CASE("the frame opens only on the path with the call") {
  const std::string code = code_of(recursive);
  CHECK(code.find("cmpq $4, %rax") < code.find("subq $8, %rsp"));
  CHECK_THAT(code, Contains("addq (%rsp), %rax"));
}

TEST_CASE("a value stays in a register that the callee leaves alone") {
  CHECK(code_of(R"(
function @g(n: Int) -> Int
b0:
  r: Int = Add n, 1
  Ret r
function @f(a: Int, b: Int) -> Int
b0:
  r: Int = ApplyDir @g(a)
  s: Int = Add r, b
  Ret s
)") == "call ml.g; addq %rsi, %rax; ret");
}

TEST_CASE("neighbouring objects share a heap check") {
  CHECK_THAT(code_of(R"(
function @f(n: Int) -> Ptr
b0:
  a: Ptr = TupleAlloc n
  b: Ptr = TupleAlloc a, n
  Ret b
)"),
             Catch::StartsWith("subq $40, %r15"));
}

TEST_CASE("a failed check is handled after the return") {
  const std::string code = code_of(R"(
function @f(i: Int, n: Int) -> Int
b0:
  Check Below i, n, @error
  Ret i
)");
  CHECK_THAT(code, Catch::Matches(R"(cmpq %rsi, %rax; jae (\.L\d+); ret; \1:; .*call mincc_raise.*)"));
}

TEST_CASE("the view shows which values interfere") {
  std::vector<std::string> pairs;
  code_of(recursive, {.observer = [&](const machine::FunctionView& view) {
            for (const machine::Interference& edge : machine::interferences(view))
              pairs.push_back(view.values[edge.defined].name + "-" + view.values[edge.live].name);
          }});
  CHECK_THAT(pairs, Catch::UnorderedEquals<std::string>({"m-n", "r-n"}));
}
