// AArch64: the registers, and the code that is written after allocation.
#include <fmt/format.h>

#include "target/aarch64/aarch64.hpp"
#include "target/aarch64/operands.hpp"
#include "target/register_list.hpp"
#include "target/targets.hpp"

namespace mincc::target {
namespace {

using namespace machine;
using namespace aarch64;

// clang-format off
constexpr std::array<std::string_view, register_count> names{
    "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", "x15",
    "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x29", "x30", "sp",
    "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "d8", "d9", "d10", "d11", "d12", "d13", "d14", "d15",
    "d16", "d17", "d18", "d19", "d20", "d21", "d22", "d23", "d24", "d25", "d26", "d27", "d28", "d29", "d30", "d31"};
constexpr std::array<std::string_view, 30> low_names{
    "w0", "w1", "w2", "w3", "w4", "w5", "w6", "w7", "w8", "w9", "w10", "w11", "w12", "w13", "w14", "w15",
    "w16", "w17", "w18", "w19", "w20", "w21", "w22", "w23", "w24", "w25", "w26", "w27", "w28", "w29"};
// clang-format on

Registers describe_registers() {
  const auto list = [](const std::string& text) { return registers_named(text, names); };
  return {.allocatable = {list("x0 x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x18 "
                               "x19 x20 x21 x22 x23 x24 x25 x26 x29"),
                          list("d0 d1 d2 d3 d4 d5 d6 d7 d16 d17 d18 d19 d20 d21 d22 d23 d24 d25 d26 d27 d28 "
                               "d29 d30 d31 d8 d9 d10 d11 d12 d13 d14 d15")},
          .c_arguments = {list("x0 x1 x2 x3 x4 x5 x6 x7"), list("d0 d1 d2 d3 d4 d5 d6 d7")},
          .c_result = {list("x0")[0], list("d0")[0]},
          .c_preserved = RegisterSet::of(
              list("x19 x20 x21 x22 x23 x24 x25 x26 x27 x28 x29 d8 d9 d10 d11 d12 d13 d14 d15")),
          .heap_pointer = list("x28")[0]};
}

// A conditional branch reaches 1 MiB.
constexpr Syntax aarch64_syntax{.comment = "//",
                                .align_function = ".p2align 2",
                                .return_to_caller = "ret",
                                .raise = "adr x16, .+8; b mincc_raise",
                                .branch_reach = 8000};

std::string load_constant(Register to, const ir::Constant& constant, SymbolTable& symbols) {
  const std::string_view reg = names[to];
  if (constant.symbol)
    return fmt::format("adrp {0}, {1}; add {0}, {0}, :lo12:{1}", reg, symbols.expression(constant));
  if (bank_of(to) == general_bank) return move_integer(reg, constant.bits);
  if (constant.bits == 0) return fmt::format("movi {}, 0", reg);
  if (is_float_immediate(constant.bits)) return fmt::format("fmov {}, {:#}", reg, constant.as_real());
  return fmt::format("adrp x16, {1}; ldr {0}, [x16, :lo12:{1}]", reg, symbols.literal(constant));
}

std::string load(Register to, const Place& from, SymbolTable& symbols) {
  if (from.kind == Place::Kind::Constant) return load_constant(to, from.constant, symbols);
  if (from.kind == Place::Kind::Slot) return access("ldr", names[to], "sp", from.offset);
  return fmt::format("{} {}, {}", bank_of(to) == float_bank ? "fmov" : "mov", names[to], names[from.reg]);
}

}  // namespace

Aarch64::Aarch64()
    : Target("aarch64", describe_registers(), aarch64_syntax, {.alignment = 16, .link_register = 30}) {}

std::unique_ptr<Target> make_aarch64() { return std::make_unique<Aarch64>(); }

std::string_view Aarch64::register_name(Register reg, Width width) const {
  return width == Width::Full ? names[reg] : low_names[reg];
}

std::string Aarch64::move(const Place& to, const Place& from, SymbolTable& symbols) const {
  constexpr Register x17 = 17;
  if (to.kind == Place::Kind::Register) return load(to.reg, from, symbols);
  if (from.kind == Place::Kind::Register) return access("str", names[from.reg], "sp", to.offset);
  return load(x17, from, symbols) + "; " + access("str", "x17", "sp", to.offset);
}

std::string Aarch64::jump(std::string_view label, bool) const { return fmt::format("b {}", label); }

// tbz and tbnz reach only 32 KiB.
std::size_t Aarch64::reach(std::string_view text) const {
  return text.starts_with("<tb") ? syntax.branch_reach / 32 : syntax.branch_reach;
}

std::string Aarch64::open_frame(std::int64_t bytes) const {
  if (bytes == 16) return "stp xzr, x30, [sp, -16]!";
  return add_constant("sp", "sp", -bytes) + "; " + access("str", "x30", "sp", bytes - ir::word_bytes);
}

std::string Aarch64::close_frame(std::int64_t bytes) const {
  if (bytes == 16) return "ldp xzr, x30, [sp], 16";
  return access("ldr", "x30", "sp", bytes - ir::word_bytes) + "; " + add_constant("sp", "sp", bytes);
}

InstructionClass Aarch64::classify(std::string_view line) const {
  const std::string_view mnemonic = line.substr(0, line.find_first_of(" \t."));
  const auto starts_with = [&](std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes,
                               [&](std::string_view prefix) { return mnemonic.starts_with(prefix); });
  };
  if (starts_with({"bl", "ret"})) return InstructionClass::Call;
  if (mnemonic == "b" || starts_with({"br", "cb", "tb"})) return InstructionClass::Branch;
  if (starts_with({"ld"})) return InstructionClass::Load;
  if (starts_with({"st"})) return InstructionClass::Store;
  if (starts_with({"mov", "fmov", "adr"})) return InstructionClass::Move;
  return starts_with({"f", "scvtf"}) ? InstructionClass::Float : InstructionClass::Integer;
}

std::string Aarch64::count(std::string_view address) const {
  return fmt::format(
      "stp x16, x17, [sp, -16]!; adrp x16, {0}; ldr x17, [x16, :lo12:{0}]; add x17, x17, 1; "
      "str x17, [x16, :lo12:{0}]; ldp x16, x17, [sp], 16",
      address);
}

}  // namespace mincc::target
