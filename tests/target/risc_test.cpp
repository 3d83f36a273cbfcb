// The choices that the RISC targets make on text alone. That their code is right is for the golden cases to show.
#include <catch2/catch.hpp>

#include "target/aarch64/operands.hpp"
#include "target/targets.hpp"

using namespace mincc::target;

TEST_CASE("AArch64 joins neighbouring accesses") {
  const auto target = make_aarch64();
  CHECK(target->fuse("str x0, [sp, 16]", "str x1, [sp, 8]") == "stp x1, x0, [sp, 8]");
  CHECK(target->fuse("ldr x1, [x0, 0]", "ldr x0, [x0, 8]") == "ldp x1, x0, [x0, 0]");
  CHECK(target->fuse("ldr d0, [x2, 8]", "add x2, x2, 8") == "ldr d0, [x2, 8]!");
  CHECK(target->fuse("strb w1, [x2, 0]", "sub x2, x2, 1") == "strb w1, [x2], -1");
  CHECK(target->fuse("add x0, x0, :lo12:n", "ldr x0, [x0, 0]") == "ldr x0, [x0, :lo12:n]");
}

TEST_CASE("AArch64 leaves apart what one instruction cannot do") {
  const auto target = make_aarch64();
  CHECK_FALSE(target->fuse("ldr x0, [x0, 0]", "ldr x1, [x0, 8]"));
  CHECK_FALSE(target->fuse("ldr x1, [x0, 0]", "ldr d1, [x0, 8]"));
  CHECK_FALSE(target->fuse("str x0, [sp, 512]", "str x1, [sp, 520]"));
  CHECK_FALSE(target->fuse("ldrb w2, [x2, 0]", "add x2, x2, 1"));
  CHECK_FALSE(target->fuse("ldr x1, [x2, 0]", "add x2, x2, 256"));
  CHECK_FALSE(target->fuse("add x0, x0, :lo12:n", "ldr x1, [x0, 0]"));
}

TEST_CASE("AArch64's logical immediates are repeated runs of ones") {
  for (const std::uint64_t n : {1UL, 0xff00UL, ~1UL, 0x5555555555555555UL, 0x8000000000000001UL})
    CHECK(aarch64::is_logical_immediate(n));
  for (const std::uint64_t n : {0UL, 5UL, ~0UL, 0x100000003UL}) CHECK_FALSE(aarch64::is_logical_immediate(n));
}

TEST_CASE("RISC-V loads a global without its whole address") {
  const auto target = make_riscv64();
  CHECK(target->fuse("lla a0, table", "ld a0, 8(a0)") == "ld a0, table+8");
  CHECK_FALSE(target->fuse("lla a0, table", "ld a1, 8(a0)"));
}
