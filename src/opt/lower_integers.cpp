// Integer lowering: turns 63-bit Ints into the 64-bit Words that processors have.
//     c = BLd s[i]; d = Mul c, k; e = Add d, 1     becomes
//     j = SAR i, 1; c = BLd s[j]; d = Mul k, c; e = Add d, 2
// An Int n is held doubled, as 2n, so that adding, comparing and indexing need no correction, and wrap as
// they should. Other instructions take or give the plain n. Each definition yields the forms that come
// cheaply, each use picks one, and dead code removal drops the rest. Leaves the edges alone. Linear time.
#include "opt/lower_integers.hpp"

#include <numeric>
#include <utility>

#include "opt/constant_division.hpp"
#include "opt/ranges.hpp"

namespace mincc::opt {
namespace {

using enum ir::Opcode;
using ir::Instruction;
using ir::Type;
using ir::ValueId;

/// What stands for an old value. One that is not an Int has only the first.
struct Forms {
  ValueId held;   ///< as memory holds it
  ValueId plain;  ///< n, if that takes no shift of `held`
  ValueId rough;  ///< 2n or 2n + 1, if that is cheaper than `held`
  /// The old value is `base + displacement`, if `base` is set.
  ValueId base;
  std::int64_t displacement = 0;
  blocks::Label block = blocks::entry;
  bool is_natural = false;  ///< known not to be negative
};

struct CopyRoutines {
  ir::SymbolId bytes, pointers;
};

/// The divisions by constants that need no correction for a sign.
IdSet<ValueId> find_natural_divisions(const blocks::Function& function) {
  const auto divides_by_constant = [&](const Instruction& each) {
    return (each.opcode == Div || each.opcode == Mod) && function.values.is_constant(each.operands[1]);
  };
  return has_instruction(function, divides_by_constant) ? analyse_ranges(function).natural_divisions
                                                        : IdSet<ValueId>();
}

class Lowering {
 public:
  Lowering(blocks::Function& function, CopyRoutines copy)
      : function_(function),
        natural_divisions_(find_natural_divisions(function)),
        old_(std::exchange(function.values, {})),
        forms_(old_.size()),
        copy_(copy) {}

  void run() {
    for (Type& type : function_.results) type = lowered(type);
    for (ValueId& parameter : function_.parameters) define(parameter);
    for (const blocks::Label label : function_.labels()) lower_block(label);
    for (blocks::Block& block : function_.blocks)
      for (Instruction& phi : block.phis) hold_all(phi.operands);
  }

 private:
  static Type lowered(Type type) { return type == Type::Int ? Type::Word : type; }
  bool is_int(ValueId value) const { return old_.type(value) == Type::Int; }
  std::optional<std::int64_t> constant(ValueId value) const {
    return old_.is_constant(value) ? std::optional(old_.as_constant(value)->bits) : std::nullopt;
  }
  bool is_natural(ValueId value) const {
    return forms_[value].is_natural || constant(value).value_or(-1) >= 0;
  }

  // Uses.

  ValueId held(ValueId value) {
    const auto known = old_.as_constant(value);
    if (!known) return forms_[value].held;
    return is_int(value) ? builder_.constant(2 * known->bits) : function_.values.constant(*known);
  }
  void hold_all(ir::Values& operands) {
    for (ValueId& operand : operands) operand = held(operand);
  }
  bool has_plain(ValueId value) const { return !is_int(value) || constant(value) || forms_[value].plain; }
  ValueId plain(ValueId value) {
    if (!is_int(value)) return held(value);
    return forms_[value].plain ? forms_[value].plain : builder_.apply(SAR, held(value), 1);
  }
  /// Either form will do for a comparison, if both sides have it.
  void lower_comparison(ValueId& left, ValueId& right) {
    const bool plainly = has_plain(left) && has_plain(right);
    for (ValueId* side : {&left, &right}) *side = plainly ? plain(*side) : held(*side);
  }

  // Definitions.

  ValueId fresh(ValueId old) { return function_.values.variable(lowered(old_.type(old)), old_.name(old)); }
  void bind(ValueId old, ValueId held) {
    forms_[old].held = held;
    forms_[old].block = label_;
    if (!function_.values.is_constant(held) && function_.values.name(held).empty())
      function_.values.set_name(held, old_.name(old));
  }
  /// Replaces an old result by a new variable.
  void define(ValueId& result) {
    const ValueId old = std::exchange(result, fresh(result));
    bind(old, result);
  }
  /// `word` has the right low 63 bits.
  void bind_wrapped(ValueId old, ValueId word) {
    bind(old, is_int(old) ? builder_.apply(SLL, word, 1) : word);
  }
  void bind_plain(ValueId old, ValueId word) {
    forms_[old].plain = word;
    bind_wrapped(old, word);
  }
  void keep(Instruction instruction) {
    for (ValueId& result : instruction.results) define(result);
    body_.push_back(std::move(instruction));
  }
  /// Keeps an instruction that yields a plain number, and returns that.
  ValueId keep_plain(Instruction instruction) {
    const ValueId word = instruction.results[0] = fresh(instruction.result());
    body_.push_back(std::move(instruction));
    return word;
  }

  // Instructions.

  void lower_block(blocks::Label label) {
    label_ = label;
    blocks::Block& block = function_[label];
    if (block.caught) define(block.caught);
    for (Instruction& phi : block.phis) define(phi.results[0]);
    for (Instruction& instruction : block.body) {
      builder_.location = instruction.location;
      note_facts(instruction);
      lower(std::move(instruction));
    }
    if (block.exit.kind == blocks::ExitKind::If)
      lower_comparison(block.exit.operands[0], block.exit.operands[1]);
    else
      hold_all(block.exit.operands);
    block.body = std::exchange(body_, {});
  }

  void note_facts(const Instruction& instruction) {
    if (instruction.results.size() != 1 || instruction.operands.empty()) return;
    Forms& forms = forms_[instruction.result()];
    const ValueId a = instruction.operands.front(), b = instruction.operands.back();
    switch (instruction.opcode) {
      case Add:
      case Sub:
        if (const auto n = constant(b); n && *n > -0x10000 && *n < 0x10000) {
          forms.base = forms_[a].base ? forms_[a].base : a;
          forms.displacement = forms_[a].displacement + (instruction.opcode == Add ? *n : -*n);
        }
        break;
      case And: forms.is_natural = is_natural(a) || is_natural(b); break;
      case Or:
      case Xor:
      case Div: forms.is_natural = is_natural(a) && is_natural(b); break;
      case Mod:
      case SAR: forms.is_natural = is_natural(a); break;
      case SLR: forms.is_natural = is_natural(a) || constant(b).value_or(0) % 64 != 0; break;
      default: forms.is_natural = instruction.opcode == BLd;
    }
  }

  void lower(Instruction instruction) {
    ir::Values& operands = instruction.operands;
    const ValueId result = instruction.results.empty() ? ValueId() : instruction.result();
    switch (instruction.opcode) {
      case And: return lower_and(result, operands[0], operands[1]);
      case Mul: return lower_product(result, operands[0], operands[1]);
      case Div:
      case Mod: return lower_division(instruction.opcode, result, operands[0], operands[1]);
      case SLL: return bind(result, builder_.apply(SLL, held(operands[0]), plain(operands[1])));
      case SLR:
      case SAR: return lower_right_shift(instruction.opcode, result, operands[0], operands[1]);
      case ToWord: return bind(result, plain(operands[0]));
      case ToInt: return bind_wrapped(result, held(operands[0]));
      case ToFloat: operands[0] = plain(operands[0]); return keep(std::move(instruction));
      case Truncate: hold_all(operands); return bind_wrapped(result, keep_plain(std::move(instruction)));
      case Comp:
        lower_comparison(operands[0], operands[1]);
        return bind_plain(result, keep_plain(std::move(instruction)));
      case Select:
      case Check:
        lower_comparison(operands[0], operands[1]);
        for (ValueId& operand : std::span(operands.data(), operands.size()).subspan(2))
          operand = held(operand);
        return keep(std::move(instruction));
      case Ld:
      case St:
      case BLd:
      case BSt: return lower_access(std::move(instruction));
      case ArrayAlloc:
        operands[0] = is_int(operands[0]) ? held(operands[0]) : builder_.apply(SLL, held(operands[0]), 1);
        return keep(std::move(instruction));
      case ArrayCopy: return lower_copy(instruction);
      case ApplyC:
        for (ValueId& operand : operands) operand = plain(operand);
        if (!result) return keep(std::move(instruction));
        return bind_wrapped(result, keep_plain(std::move(instruction)));
      default: hold_all(operands); return keep(std::move(instruction));
    }
  }

  /// The other operand clears the low bit.
  void lower_and(ValueId result, ValueId a, ValueId b) {
    if (!forms_[a].rough) std::swap(a, b);
    const ValueId rough = forms_[a].rough;
    bind(result, builder_.apply(And, rough ? rough : held(a), held(b)));
  }

  /// One factor must be plain: one that already is, or else the earlier, whose shift may leave a loop.
  void lower_product(ValueId result, ValueId a, ValueId b) {
    if (constant(a) || (!constant(b) && has_plain(a))) std::swap(a, b);
    if (!has_plain(b) && forms_[a].block < forms_[b].block) std::swap(a, b);
    if (constant(b) && has_plain(a)) std::swap(a, b);
    const ValueId doubled = held(a);
    bind(result, builder_.apply(Mul, doubled, plain(b)));
  }

  /// 2a / 2b is the plain quotient, and 2a mod 2b the doubled remainder.
  void lower_division(ir::Opcode opcode, ValueId result, ValueId a, ValueId b) {
    const std::int64_t divisor = constant(b).value_or(0);
    const Dividend dividend{held(a), is_int(a) ? 1 : 0,
                            !is_natural(a) && !natural_divisions_.contains(result)};
    const ValueId word = divisor == 0    ? builder_.apply(opcode, held(a), held(b))
                         : opcode == Mod ? remainder_by_constant(builder_, dividend, divisor)
                                         : divide_by_constant(builder_, dividend, divisor);
    if (opcode == Mod) return bind(result, word);
    const bool may_overflow = divisor <= 0 && !is_natural(a) && !is_natural(b);  // min_int / -1
    may_overflow ? bind_wrapped(result, word) : bind_plain(result, word);
  }

  void lower_right_shift(ir::Opcode opcode, ValueId result, ValueId a, ValueId count) {
    const ValueId shifted = builder_.apply(opcode, held(a), plain(count));
    if (!is_int(a)) return bind(result, shifted);
    forms_[result].rough = shifted;
    if (const std::int64_t n = constant(count).value_or(0); n > 0 && n < 63)
      forms_[result].plain = builder_.apply(opcode, held(a), n + 1);
    bind(result, builder_.apply(And, shifted, -2));
  }

  void lower_access(Instruction instruction) {
    ir::Values& operands = instruction.operands;
    const ValueId index = instruction.access.scale != 0 ? operands.back() : ValueId();
    if (index) operands.pop_back();
    for (ValueId& operand : operands) operand = instruction.opcode == BSt ? plain(operand) : held(operand);
    if (index) lower_index(instruction, index);
    if (instruction.opcode != BLd) return keep(std::move(instruction));
    const ValueId result = instruction.result();
    bind_plain(result, keep_plain(std::move(instruction)));
  }

  /// Appends the index, unless it goes into the offset. An index is within bounds, so `i + 1` did not wrap.
  void lower_index(Instruction& instruction, ValueId index) {
    ir::Access& access = instruction.access;
    const auto displace = [&](std::int64_t elements) {
      const __int128 offset = access.offset + static_cast<__int128>(elements) * access.scale;
      const bool fits = offset > -0x40000000 && offset < 0x40000000;
      if (fits) access.offset = static_cast<std::int32_t>(offset);
      return fits;
    };
    if (forms_[index].base && displace(forms_[index].displacement)) index = forms_[index].base;
    if (constant(index) && displace(*constant(index))) {
      access.scale = 0;
      return;
    }
    const bool plainly = has_plain(index) || access.scale % 2 != 0;
    const std::uint32_t stride = plainly ? access.scale : access.scale / 2;
    access.scale = std::gcd(stride, 8U);
    ValueId word = plainly ? plain(index) : held(index);
    // `step_pointers` relies on this: a byte's index that is made by halving is half of an even number.
    if (!is_int(index) && access.scale == 1) word = builder_.apply(SAR, builder_.apply(SLL, word, 1), 1);
    instruction.operands.push_back(builder_.apply(Mul, word, stride / access.scale));
  }

  void lower_copy(const Instruction& copy) {
    const bool has_pointers = copy.shape.element_pointers != 0;
    const ir::SymbolId routine = has_pointers ? copy_.pointers : copy_.bytes;
    Instruction call{.opcode = ApplyC,
                     .operands = {function_.values.constant(ir::Constant::address(routine))},
                     .access = {.alias = ir::AliasClass(1)},  // any but `immutable`, which would make it pure
                     .location = copy.location};
    for (const ValueId operand : copy.operands) {
      const bool counts_bytes = !has_pointers && old_.type(operand) != Type::Ptr;
      const ValueId word = plain(operand);
      call.operands.push_back(counts_bytes ? builder_.apply(Mul, word, copy.shape.element_bytes) : word);
    }
    body_.push_back(std::move(call));
  }

  blocks::Function& function_;
  const IdSet<ValueId> natural_divisions_;
  const ir::ValueTable old_;
  IdVector<ValueId, Forms> forms_;
  const CopyRoutines copy_;
  blocks::Label label_ = blocks::entry;
  std::vector<Instruction> body_;
  WordBuilder builder_{function_.values, body_};
};

}  // namespace

void lower_integers(blocks::Program& program) {
  const auto routine = [&](std::string_view name) {
    return program.symbols.add({Name(name), ir::Foreign()});
  };
  const CopyRoutines copy{routine("mincc_copy_bytes"), routine("mincc_copy_pointers")};
  for (blocks::Function& function : program.functions) Lowering(function, copy).run();
}

}  // namespace mincc::opt
