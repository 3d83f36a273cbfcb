// What the passes share: the program, what is known about each function, and the remarks.
#pragma once

#include <algorithm>
#include <bitset>

#include "blocks/edit.hpp"
#include "support/remark.hpp"

namespace mincc::opt {

using blocks::Block;
using blocks::entry;
using blocks::Exit;
using blocks::ExitKind;
using blocks::Function;
using blocks::Label;
using blocks::Labels;
using ir::Condition;
using ir::Instruction;
using ir::Opcode;
using ir::SymbolId;
using ir::Type;
using ir::ValueId;

/// A set of alias classes. In a large program several classes share a bit, which errs on the safe side.
class AliasSet {
 public:
  static AliasSet everything() { return AliasSet(Bits().set()); }
  AliasSet() = default;

  void insert(ir::AliasClass alias) { bits_[bit(alias)] = true; }
  bool contains(ir::AliasClass alias) const { return bits_[bit(alias)]; }
  bool empty() const { return bits_.none(); }
  void operator|=(const AliasSet& other) { bits_ |= other.bits_; }

 private:
  static constexpr std::size_t size = 256;
  using Bits = std::bitset<size>;
  explicit AliasSet(Bits bits) : bits_(bits) {}
  static std::size_t bit(ir::AliasClass alias) {
    return alias == ir::immutable ? 0 : 1 + alias.index % (size - 1);
  }
  Bits bits_;
};

/// What running an instruction, a loop or a function may do.
struct Behaviour {
  AliasSet reads, writes;
  bool raises = false;
  bool does_input_or_output = false;
  bool may_run_for_ever = false;

  static Behaviour anything() { return {AliasSet::everything(), AliasSet::everything(), true, true, true}; }
  void operator|=(const Behaviour& other);
  /// Whether it must run even if nothing uses its results.
  bool observable() const { return raises || does_input_or_output || may_run_for_ever || !writes.empty(); }
};

class Context;
/// Each returns whether it changed anything.
using FunctionPass = bool (*)(Function&, Context&);
using ProgramPass = bool (*)(Context&);

class Context {
 public:
  explicit Context(blocks::Program& optimised, Remarks* remarks = nullptr);

  /// Runs a pass on each function that has changed since that pass last saw it.
  bool run(FunctionPass pass);
  bool run(FunctionPass pass, Function& function);
  bool run(ProgramPass pass) { return pass(*this); }
  /// For a pass that knows nothing of the context, and may change every function.
  void run(void (*pass)(blocks::Program&));
  /// A program pass says this of each function that it changes.
  void note_change(const Function& function) { seen_by_[function.symbol].clear(); }

  /// Null if the symbol is not a function.
  Function* find(SymbolId symbol) const;
  /// The symbol of a C function of the runtime.
  SymbolId foreign(std::string_view name);
  /// To be called when `program.functions` has changed.
  void index_functions();

  /// Sharper than `ir::effects`, once `summarise_effects` has told what each function does.
  Behaviour behaviour(const Function& function, const Instruction& instruction) const;
  void set_summary(SymbolId function, const Behaviour& summary) { summaries_[function] = summary; }

  bool wants_remarks() const { return remarks_ != nullptr; }
  void remark(Location location, std::string message) const;

  blocks::Program& program;

 private:
  Remarks* remarks_;
  IdVector<SymbolId, Function*> functions_;
  IdVector<SymbolId, Behaviour> summaries_;
  IdVector<SymbolId, std::vector<FunctionPass>> seen_by_;
  std::vector<SymbolId> foreign_;
};

/// The number that `value` is, if it is a constant Int or Word.
inline std::optional<std::int64_t> integer_value(const Function& function, ValueId value) {
  const auto constant = function.values.as_constant(value);
  const bool is_integer = constant && (constant->type == Type::Int || constant->type == Type::Word);
  return is_integer ? std::optional(constant->bits) : std::nullopt;
}

/// What a Switch selects by, or a Tag yields, for `number`. As a Word that is 2n, as in memory.
inline ValueId tag_value(Function& function, Type type, std::int64_t number) {
  return function.values.constant({type, type == Type::Word ? 2 * number : number});
}

/// Where a Switch leads if it selects by `selector`; none if that is not a constant.
Label switch_target(const Function& function, const Exit& exit, ValueId selector);

/// Where an If or a Switch leads if its operands alone decide that; otherwise none.
Label settled_target(const Function& function, const Exit& exit);

/// The one value other than its own result that a Phi can take, or none.
ValueId only_operand(const Instruction& phi, blocks::Substitution& substitution);

/// What `value` points to, if it is a constant address.
inline SymbolId symbol_value(const Function& function, ValueId value) {
  const auto constant = function.values.as_constant(value);
  return constant ? constant->symbol : SymbolId();
}

/// A new variable with the type and the name of `model`.
inline ValueId variable_like(Function& function, ValueId model) {
  return function.values.variable(function.values.type(model), function.values.name(model));
}

/// A quick way to skip a function in which a pass has nothing to do.
template <class Predicate>
bool has_instruction(const Function& function, Predicate is_wanted) {
  return std::ranges::any_of(function.blocks,
                             [&](const Block& block) { return std::ranges::any_of(block.body, is_wanted); });
}

/// About how many machine instructions a block or a function takes.
std::size_t size_of(const Block& block);
std::size_t size_of(const Function& function);

}  // namespace mincc::opt
