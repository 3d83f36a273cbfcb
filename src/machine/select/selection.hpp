// What a target's selection rules work with: they look at values, and emit assembly with holes for registers.
//
//     selection.emit("add {}, {}, {}", selection.define(r), selection.use(a), selection.use(b));
//
// Instructions are selected from last to first, and one without effects is skipped unless something emitted
// uses its result. So a rule folds a `producer` into its own instruction just by not using that value.
#pragma once

#include <fmt/core.h>

#include <optional>
#include <span>
#include <string>

#include "machine/code.hpp"
#include "machine/symbol_table.hpp"

namespace mincc::machine {

class Selection {
 public:
  /// `heap_pointer` is a value that stands for the register called `heap_pointer_name`.
  Selection(Code& code, SymbolTable& symbols, ValueId heap_pointer, std::string_view heap_pointer_name,
            bool is_large_program);

  // Values.

  ir::Type type(ValueId value) const { return values_.type(value); }
  std::optional<ir::Constant> constant(ValueId value) const { return values_.as_constant(value); }
  /// The bits of a constant that is not an address: a Word, a Float or null.
  std::optional<std::int64_t> bits(ValueId value) const;
  /// A constant, for a rule that needs one in a register. The allocator shares it and hoists it from loops.
  ValueId value_of(const ir::Constant& constant) { return values_.constant(constant); }
  ValueId word(std::int64_t n) { return value_of(ir::Constant::word(n)); }
  /// A new variable, to be defined once. A Word that points into an object must die before the next site.
  ValueId temporary(ir::Type type = ir::Type::Word) { return values_.variable(type); }
  /// The instruction that computes `value`, if it has this opcode, nothing else uses the result, and it
  /// would give the same result here.
  const ir::Instruction* producer(ir::Opcode opcode, ValueId value) const;
  bool has_one_use(ValueId value) const {
    return value.index < use_counts_.size() && use_counts_[value] == 1;
  }
  /// Whether `value` becomes `phi`, through one Phi or a few, so that the two should share a register.
  bool flows_into(ValueId value, ValueId phi) const;
  SymbolTable& symbols() { return symbols_; }
  /// Whether the code may be longer than half a megabyte, so that short calls might not reach.
  bool is_large_program() const { return is_large_program_; }

  // Operands. Each is a placeholder that can be pasted into any text, any number of times.

  /// Any value will do, constants too.
  std::string use(ValueId value, Width width = Width::Full);
  /// A register, or the target's `memory_operand` if the value is not in one.
  std::string use_anywhere(ValueId value);
  /// An instruction has at most one of `define` and `update`, unless their registers are fixed.
  std::string define(ValueId value, Width width = Width::Full);
  /// For a result or a temporary that is written before the last input is read.
  std::string define_early(ValueId value, Width width = Width::Full);
  /// A register that holds `input` before the instruction, and `result` after it. `use(input)` in the same
  /// instruction names that register too.
  std::string update(ValueId result, ValueId input, Width width = Width::Full);
  /// An operand that must be in `reg`. It prints as nothing.
  std::string fixed(Role role, ValueId value, Register reg);

  /// Adds an instruction. The caller may then set its `clobbers`, `commutes` and `may_untie`.
  template <class... Arguments>
  Instruction& emit(std::string_view format, const Arguments&... arguments) {
    return emit(Kind::Plain, fmt::vformat(format, fmt::make_format_args(arguments...)));
  }

  // The rest is for the shared part of selection.

  Instruction& emit(Kind kind, std::string_view text);
  /// Stands for the heap pointer's register, as the base of a store or the first operand of an Add.
  ValueId heap_pointer() const { return heap_pointer_; }
  bool is_needed(ValueId value) const { return needed_.contains(value); }
  /// Whether `object` was allocated in this block, with no chance of a collection since.
  bool is_fresh(ValueId object) const;
  /// Starts on a block. Its exit is selected first, and then each instruction that `next` yields.
  void begin_block(Label label);
  /// Moves on to the instruction before; null at the start of the block.
  const ir::Instruction* next();

 private:
  struct Placeholder {
    Operand operand;
    Width width;
    ValueId tied_input;
  };
  struct Definition {
    Label block;
    std::uint32_t position = 0;
  };
  /// How many instructions that a producer must not pass come before a position.
  struct Obstacles {
    std::uint32_t calls = 0, writes = 0;
  };

  std::string placeholder(Operand operand, Width width, ValueId tied_input = {});
  std::size_t add_operand(Instruction& instruction, Operand operand);

  Code& code_;
  ir::ValueTable& values_;
  SymbolTable& symbols_;
  const std::string_view heap_pointer_name_;
  const bool is_large_program_;
  const ValueId heap_pointer_;
  IdVector<ValueId, std::uint32_t> use_counts_;
  IdVector<ValueId, Definition> definitions_;
  IdVector<ValueId, ValueId> phi_users_;  ///< a Phi that reads each value
  IdSet<ValueId> needed_;
  std::vector<Placeholder> placeholders_;

  Label label_;
  std::span<const ir::Instruction> body_;
  std::vector<Obstacles> obstacles_;
  std::size_t position_ = 0;
  std::size_t group_start_ = 0;  ///< where the code for the current instruction starts in the block
  Location location_;
};

}  // namespace mincc::machine
