// The text form: what is printed reads back, and whatever else is read gets a located error.
#include <catch2/catch.hpp>
#include <random>

#include "blocks/print.hpp"
#include "blocks/read.hpp"
#include "support/diagnostic.hpp"

namespace mincc::blocks {
namespace {

const std::string every_form = R"(mincc blocks 1
main @main
foreign @sin "sin"
string @greeting "a\n\"\x00"
tuple @closure {tag 1, open} (@id, null, -2, 3L, 1.5, -inf, nan(0x7ff8000000000001))
array @table {mutable, bytes 16, pointers 1} 100

function @id(x: Int, self: Ptr) -> Int {noinline}
b0:
  Ret x

function @main()
b0:
  n: Int = Ld [@table] {length}
  a: Ptr = ArrayAlloc {mutable, bytes 8} n
  Jump b1
b1:
  i: Int = Phi b0: 0, b2: next
  Check Below i, n, @closure
  x: Float = Ld [a + i*8 + 8] {class 3}
  y: Float = ApplyC {pure} @sin(x)
  St y, [a + 16] {class 3}
  Invoke next: Int = ApplyCls @closure(i) then b2 catch b5
b2:
  Switch next [b1, b3, b1]
b3:
  c: Int = BLd [@greeting + 8]
  If NotLess x, 1e+30 then b4 else b6
b5(e: Ptr) {cold}:
  Reraise e
b4:
  TailCall ApplyDir @main()
b6:
  Unreachable
)";

std::string reprinted(const std::string& text) {
  Sources sources;
  return print(read(sources.add("test.ir", text))).text;
}

/// `LINE: message` for the fault in the body of a function, whose first line is line 1.
std::string fault_in(const std::string& body) {
  Sources sources;
  try {
    read_fragment(sources.add("test.ir", "mincc blocks 1\nfunction @f(n: Int) -> Int\n" + body));
  } catch (const CompileError& error) {
    return std::to_string(sources.position(error.diagnostic.location).line - 2) + ": " + error.what();
  }
  return "no fault";
}

}  // namespace

TEST_CASE("printed text reads back to the same text") {
  const std::string printed = reprinted(every_form);
  CHECK(printed.size() == every_form.size());
  CHECK(reprinted(printed) == printed);
}

TEST_CASE("by hand, blocks have any names and any order, and may have comments") {
  CHECK(reprinted(R"(# Does nothing.
mincc blocks 1
function @go()
start:
  Jump middle   # forwards
last:
  Ret

middle:
  Jump last
main @go
)") == "mincc blocks 1\nmain @go\n\nfunction @go()\nb0:\n  Jump b1\nb1:\n  Jump b2\nb2:\n  Ret\n");
}

TEST_CASE("another version is refused") {
  CHECK_THROWS_WITH(reprinted("mincc blocks 2\n"), "this mincc reads only version 1");
}

TEST_CASE("a fault is reported at its line") {
  CHECK(fault_in("a:\n Ret m\n") == "2: there is no variable `m`");
  CHECK(fault_in("a:\n Jump b\n") == "2: there is no block `b`");
  CHECK(fault_in("a:\n n: Int = Neg 1\n Ret n\n") == "2: `n` is defined twice");
  CHECK(fault_in("a:\n x: Int = Plus n, 1\n Ret x\n") == "2: expected an opcode, such as `Add`");
  CHECK(fault_in("a:\n x: Int = Add n, 1.0\n Ret x\n") ==
        "2: in @f: this Add cannot make (Int) from (Int, Float)");
  CHECK(fault_in("a:\n Ret 1.0\n") == "2: in @f: what is returned should be (Int), not (Float)");
  CHECK(fault_in("a:\n Ret 4611686018427387904\n") == "2: this number is out of range");
  CHECK(fault_in("a:\n Jump b\nb:\n x: Int = Phi b: 1\n Ret x\n") ==
        "4: a Phi must name each block that leads here, once");
  CHECK(fault_in("a:\n If Less n, 0 then b else c\nb:\n x: Int = Neg n\n Jump c\nc:\n Ret x\n") ==
        "7: in @f: `x` is not defined on every path to this use");
}

TEST_CASE("damaged text is either read or refused with a location") {
  std::mt19937 random(1);
  for (int count = 0; count < 3000; ++count) {
    std::string text = every_form;
    const std::string piece = text.substr(random() % text.size(), random() % 12);
    text.replace(random() % text.size(), random() % 12, piece);
    INFO(text);
    try {
      const std::string printed = reprinted(text);
      REQUIRE(reprinted(printed) == printed);
    } catch (const CompileError& error) {
      REQUIRE(error.diagnostic.location);
    }
  }
}

}  // namespace mincc::blocks
