// x86-64: the registers, and the code that is written after allocation.
#include "target/register_list.hpp"
#include "target/targets.hpp"
#include "target/x86_64/operands.hpp"
#include "target/x86_64/x86_64.hpp"

namespace mincc::target {
namespace {

using namespace machine;

// clang-format off
constexpr std::array<std::string_view, register_count> names{
    "%rax", "%rcx", "%rdx", "%rbx", "%rsp", "%rbp", "%rsi", "%rdi", "%r8", "%r9", "%r10", "%r11", "%r12", "%r13",
    "%r14", "%r15", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
    "%xmm0", "%xmm1", "%xmm2", "%xmm3", "%xmm4", "%xmm5", "%xmm6", "%xmm7", "%xmm8", "%xmm9", "%xmm10", "%xmm11",
    "%xmm12", "%xmm13", "%xmm14", "%xmm15"};
constexpr std::array<std::string_view, 16> low32_names{
    "%eax", "%ecx", "%edx", "%ebx", "%esp", "%ebp", "%esi", "%edi", "%r8d", "%r9d", "%r10d", "%r11d", "%r12d",
    "%r13d", "%r14d", "%r15d"};
constexpr std::array<std::string_view, 16> low8_names{
    "%al", "%cl", "%dl", "%bl", "%spl", "%bpl", "%sil", "%dil", "%r8b", "%r9b", "%r10b", "%r11b", "%r12b",
    "%r13b", "%r14b", "%r15b"};
// clang-format on

Registers describe_registers() {
  const auto list = [](const std::string& text) { return registers_named(text, names); };
  const std::string float_arguments = "%xmm0 %xmm1 %xmm2 %xmm3 %xmm4 %xmm5 %xmm6 %xmm7";
  // C preserves rbp too, but a call to C keeps the unaligned stack pointer there.
  return {.allocatable = {list("%rax %rsi %rdi %rcx %rdx %r8 %r9 %r10 %rbp %rbx %r12 %r13 %r14"),
                          list(float_arguments + " %xmm8 %xmm9 %xmm10 %xmm11 %xmm12 %xmm13 %xmm14 %xmm15")},
          .c_arguments = {list("%rdi %rsi %rdx %rcx %r8 %r9"), list(float_arguments)},
          .c_result = {list("%rax")[0], list("%xmm0")[0]},
          .c_preserved = RegisterSet::of(list("%rbx %r12 %r13 %r14 %r15")),
          .heap_pointer = list("%r15")[0]};
}

constexpr Syntax x86_syntax{.comment = "#",
                            .align_function = ".p2align 5",
                            .align_loop = ".p2align 5",
                            .return_to_caller = "ret",
                            .raise = "call mincc_raise",
                            .branch_reach = SIZE_MAX};

std::string load_constant(Register to, const ir::Constant& constant, SymbolTable& symbols) {
  const bool is_zero = constant.bits == 0 && !constant.symbol;
  if (bank_of(to) == float_bank)
    return is_zero ? fmt::format("vxorps {0}, {0}, {0}", names[to])
                   : fmt::format("vmovsd {}(%rip), {}", symbols.literal(constant), names[to]);
  if (is_zero) return fmt::format("xorl {0}, {0}", low32_names[to]);
  const bool is_short = constant.bits == static_cast<std::uint32_t>(constant.bits);
  return fmt::format("mov{} ${}, {}", is_short ? 'l' : 'q', symbols.expression(constant),
                     is_short ? low32_names[to] : names[to]);
}

}  // namespace

X86_64::X86_64()
    : Target("x86_64", describe_registers(), x86_syntax, {.alignment = 8, .link_register = -1}) {}

std::unique_ptr<Target> make_x86_64() { return std::make_unique<X86_64>(); }

std::string_view X86_64::register_name(Register reg, Width width) const {
  return width == Width::Low32 ? low32_names[reg] : width == Width::Low8 ? low8_names[reg] : names[reg];
}

std::string X86_64::memory_operand(const Place& place, SymbolTable& symbols) const {
  if (place.kind == Place::Kind::Constant) return symbols.literal(place.constant) + "(%rip)";
  return place.offset == 0 ? "(%rsp)" : std::to_string(place.offset) + "(%rsp)";
}

std::string X86_64::move(const Place& to, const Place& from, SymbolTable& symbols) const {
  const auto is_register = [](const Place& place) { return place.kind == Place::Kind::Register; };
  const auto text = [&](const Place& place) {
    return is_register(place) ? std::string(names[place.reg]) : memory_operand(place, symbols);
  };
  if (from.kind == Place::Kind::Constant) {
    if (is_register(to)) return load_constant(to.reg, from.constant, symbols);
    if (x86::fits_32_bits(from.constant.bits))
      return fmt::format("movq ${}, {}", symbols.expression(from.constant), text(to));
  }
  if (!is_register(from) && !is_register(to))
    return fmt::format("movq {}, %r11; movq %r11, {}", text(from), text(to));
  const bool is_float = bank_of(is_register(to) ? to.reg : from.reg) == float_bank;
  const auto* mnemonic = !is_float ? "movq" : is_register(from) && is_register(to) ? "vmovaps" : "vmovsd";
  return fmt::format("{} {}, {}", mnemonic, text(from), text(to));
}

std::string X86_64::jump(std::string_view label, bool) const { return fmt::format("jmp {}", label); }

std::string X86_64::open_frame(std::int64_t bytes) const {
  return fmt::format("subq ${}, %rsp", bytes - ir::word_bytes);
}

std::string X86_64::close_frame(std::int64_t bytes) const {
  return fmt::format("addq ${}, %rsp", bytes - ir::word_bytes);
}

InstructionClass X86_64::classify(std::string_view line) const {
  if (line.starts_with("call") || line.starts_with("ret")) return InstructionClass::Call;
  if (line.starts_with('j')) return InstructionClass::Branch;
  if (!line.starts_with("mov") && !line.starts_with("vmov"))
    return line.starts_with('v') ? InstructionClass::Float : InstructionClass::Integer;
  if (line.ends_with(')')) return InstructionClass::Store;
  return line.find('(') == std::string_view::npos ? InstructionClass::Move : InstructionClass::Load;
}

std::string X86_64::count(std::string_view address) const {
  return fmt::format("pushq %rax; movq {0}(%rip), %rax; leaq 1(%rax), %rax; movq %rax, {0}(%rip); popq %rax",
                     address);
}

}  // namespace mincc::target
