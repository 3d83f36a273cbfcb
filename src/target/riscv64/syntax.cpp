// RISC-V: the registers, and the code that is written after allocation.
#include <fmt/format.h>

#include <cstring>

#include "target/register_list.hpp"
#include "target/riscv64/riscv64.hpp"
#include "target/targets.hpp"

namespace mincc::target {
namespace {

using namespace machine;

// clang-format off
constexpr std::array<std::string_view, register_count> names{
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
    "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
    "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "fs0", "fs1", "fa0", "fa1", "fa2", "fa3", "fa4", "fa5",
    "fa6", "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11"};
// clang-format on

Registers describe_registers() {
  const auto list = [](const std::string& text) { return registers_named(text, names); };
  // The first eight of each bank are those that compressed instructions can name.
  return {.allocatable = {list("a0 a1 a2 a3 a4 a5 s0 s1 a6 a7 t2 t3 t4 t5 t6 s2 s3 s4 s5 s6 s7 s8 s9"),
                          list("fa0 fa1 fa2 fa3 fa4 fa5 fs0 fs1 fa6 fa7 ft0 ft1 ft2 ft3 ft4 ft5 ft6 ft7 ft8 "
                               "ft9 ft10 ft11 fs2 fs3 fs4 fs5 fs6 fs7 fs8 fs9 fs10 fs11")},
          .c_arguments = {list("a0 a1 a2 a3 a4 a5 a6 a7"), list("fa0 fa1 fa2 fa3 fa4 fa5 fa6 fa7")},
          .c_result = {list("a0")[0], list("fa0")[0]},
          .c_preserved = RegisterSet::of(list("s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 "
                                              "fs0 fs1 fs2 fs3 fs4 fs5 fs6 fs7 fs8 fs9 fs10 fs11")),
          .heap_pointer = list("s11")[0]};
}

// The linker's relaxation takes quadratic time, and calls are chosen short or long here anyway. The assembler
// stretches a branch as far as a jump reaches, which is 1 MiB.
constexpr Syntax riscv_syntax{.comment = "#",
                              .preamble = ".option rvc; .option norelax",
                              .return_to_caller = "ret",
                              .raise = "call t0, mincc_raise",
                              .branch_reach = 8000};

/// Loads or stores the slot at `offset`.
std::string access_slot(std::string_view mnemonic, std::string_view reg, std::int64_t offset) {
  if (Riscv64::is_immediate(offset)) return fmt::format("{} {}, {}(sp)", mnemonic, reg, offset);
  return fmt::format("{}; {} {}, 0(t0)", Riscv64::add_constant("t0", "sp", offset), mnemonic, reg);
}

std::string load_integer(std::string_view reg, const ir::Constant& constant, SymbolTable& symbols) {
  if (constant.symbol) return fmt::format("lla {}, {}", reg, symbols.expression(constant));
  // `li` takes up to three instructions for 32 bits and a shift, and up to eight for the rest.
  const std::int64_t n = constant.bits;
  const std::int64_t significant = n == 0 ? 0 : n >> std::countr_zero(static_cast<std::uint64_t>(n));
  if (significant == static_cast<std::int32_t>(significant)) return fmt::format("li {}, {}", reg, n);
  return fmt::format("ld {}, {}", reg, symbols.literal(constant));
}

std::string load(Register to, const Place& from, SymbolTable& symbols) {
  const bool is_float = bank_of(to) == float_bank;
  switch (from.kind) {
    case Place::Kind::Register:
      return fmt::format("{} {}, {}", is_float ? "fmv.d" : "mv", names[to], names[from.reg]);
    case Place::Kind::Slot: return access_slot(is_float ? "fld" : "ld", names[to], from.offset);
    case Place::Kind::Constant: break;
  }
  if (!is_float) return load_integer(names[to], from.constant, symbols);
  if (from.constant.bits == 0) return fmt::format("fmv.d.x {}, zero", names[to]);
  return fmt::format("fld {}, {}, t0", names[to], symbols.literal(from.constant));
}

}  // namespace

Riscv64::Riscv64()
    : Target("riscv64", describe_registers(), riscv_syntax, {.alignment = 16, .link_register = 1}) {}

std::unique_ptr<Target> make_riscv64() { return std::make_unique<Riscv64>(); }

std::string Riscv64::add_constant(std::string_view result, std::string_view base, std::int64_t n) {
  if (is_immediate(n)) return fmt::format("addi {}, {}, {}", result, base, n);
  return fmt::format("li t0, {}; add {}, {}, t0", n, result, base);
}

std::string_view Riscv64::register_name(Register reg, Width) const { return names[reg]; }

std::string Riscv64::move(const Place& to, const Place& from, SymbolTable& symbols) const {
  constexpr Register t1 = 6;
  if (to.kind == Place::Kind::Register) return load(to.reg, from, symbols);
  if (from.kind == Place::Kind::Register)
    return access_slot(bank_of(from.reg) == float_bank ? "fsd" : "sd", names[from.reg], to.offset);
  if (from.kind == Place::Kind::Constant && from.constant.bits == 0 && !from.constant.symbol)
    return access_slot("sd", "zero", to.offset);
  return load(t1, from, symbols) + "; " + access_slot("sd", "t1", to.offset);
}

std::string Riscv64::jump(std::string_view label, bool is_far) const {
  return is_far ? fmt::format("jump {}, t1", label) : fmt::format("j {}", label);
}

std::string Riscv64::open_frame(std::int64_t bytes) const {
  return add_constant("sp", "sp", -bytes) + "; " + access_slot("sd", "ra", bytes - ir::word_bytes);
}

std::string Riscv64::close_frame(std::int64_t bytes) const {
  return access_slot("ld", "ra", bytes - ir::word_bytes) + "; " + add_constant("sp", "sp", bytes);
}

// Given a symbol, a load puts the low bits of its address in the offset:
//     lla a0, table;  ld a0, 8(a0)     becomes     ld a0, table+8
std::optional<std::string> Riscv64::fuse(std::string_view line, std::string_view next) const {
  if (!line.starts_with("lla ")) return {};
  const std::size_t comma = line.find(',');
  const std::string_view reg = line.substr(0, comma).substr(std::strlen("lla "));
  const std::string head = fmt::format("ld {}, ", reg), tail = fmt::format("({})", reg);
  if (!next.starts_with(head) || !next.ends_with(tail)) return {};
  const int offset = std::stoi(std::string(next.substr(head.size())));
  return fmt::format("ld {}{}{}", reg, line.substr(comma), offset == 0 ? "" : fmt::format("{:+}", offset));
}

InstructionClass Riscv64::classify(std::string_view line) const {
  const std::string_view mnemonic = line.substr(0, line.find_first_of(" \t"));
  const auto is_one_of = [&](std::initializer_list<std::string_view> list) {
    return std::ranges::find(list, mnemonic) != list.end();
  };
  if (is_one_of({"jal", "jalr", "call", "tail", "ret"})) return InstructionClass::Call;
  if (mnemonic.starts_with('b') || mnemonic.starts_with('j')) return InstructionClass::Branch;
  if (is_one_of({"ld", "lbu", "lhu", "fld"})) return InstructionClass::Load;
  if (is_one_of({"sd", "sb", "fsd"})) return InstructionClass::Store;
  if (is_one_of({"mv", "li", "lla", "lui"}) || mnemonic.starts_with("fmv")) return InstructionClass::Move;
  return mnemonic.starts_with('f') ? InstructionClass::Float : InstructionClass::Integer;
}

std::string Riscv64::count(std::string_view address) const {
  return fmt::format(
      "sd t0, -8(sp); sd t1, -16(sp); lla t0, {}; ld t1, 0(t0); addi t1, t1, 1; sd t1, 0(t0); "
      "ld t0, -8(sp); ld t1, -16(sp)",
      address);
}

}  // namespace mincc::target
