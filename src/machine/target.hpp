// What a processor must supply: tables, selection rules and syntax. Everything else is shared.
//
// Rules write assembly as strings, with the operands that Selection hands out, in this notation:
//
//   a; b        two lines. A line that ends in `:` is a label; 1: to 8: are free for local use
//   <x|y>       in a branch: x to jump when the condition holds, y to jump when it does not
//               in an instruction that `may_untie`: x if the result is in the tied register, or else y
//   @target     where a branch goes          @table   the jump table, of 8-byte addresses
//   @aside      the label of code that is moved out of line: everything after the line `@aside:`
//   @back       the label after the part that stays in line
//   @site:      a line that marks the return address of a call to the collector
//
// Lines that start with `.cfi` are dropped without -g. Nothing is assumed about condition flags between
// instructions, so a comparison and its consumer form one instruction.
#pragma once

#include <string>
#include <string_view>

#include "machine/select/selection.hpp"
#include "machine/symbol_table.hpp"

namespace mincc::machine {

struct Syntax {
  std::string_view comment;         ///< starts a comment
  std::string_view preamble;        ///< directives for the top of the file
  std::string_view align_function;  ///< a directive, or nothing
  std::string_view align_loop;
  std::string_view return_to_caller;
  std::string_view raise;  ///< calls mincc_raise
  /// A branch reaches across a function of this many instructions, of up to 32 lines each. In a longer one,
  /// branches go round a far jump.
  std::size_t branch_reach;
};

/// A frame holds 8-byte slots from the stack pointer up, and the return address in its last word.
struct FrameRules {
  int alignment;
  /// The DWARF number of the register that a call leaves the return address in; -1 if a call pushes it.
  int link_register;
};

/// Where a value is, once registers and slots are assigned.
struct Place {
  enum class Kind : std::uint8_t { Register, Slot, Constant };
  Kind kind;
  Register reg = no_register;
  std::int64_t offset = 0;  ///< of a slot, from the stack pointer
  ir::Constant constant;
};

struct Callee {
  enum class Kind : std::uint8_t {
    Direct,   ///< a function of the program, or mincc_allocate_array
    Closure,  ///< the code in the first field of `closure`
    C,
  };
  Kind kind;
  bool is_tail_call = false;  ///< the frame is closed by then
  std::string symbol;
  ValueId closure;
};

/// What `run --profile` counts.
enum class InstructionClass : std::uint8_t { Integer, Float, Move, Load, Store, Branch, Call };
constexpr int instruction_class_count = static_cast<int>(InstructionClass::Call) + 1;

class Target {
 public:
  Target(std::string_view name, Registers registers, Syntax syntax, FrameRules frame)
      : name(name), registers(std::move(registers)), syntax(syntax), frame(frame) {}
  virtual ~Target() = default;

  const std::string_view name;
  const Registers registers;
  const Syntax syntax;
  const FrameRules frame;

  // Selection. A rule that returns text may first emit other instructions that the text needs.

  /// Rewrites what the rules cannot take, before anything else looks at the function. Keeps the edges.
  virtual void prepare(blocks::Function&) const {}
  /// Emits code for arithmetic, a conversion, Comp, Select, Tag, a load, or a store without its barrier.
  virtual void select(Selection& selection, const ir::Instruction& instruction) const = 0;
  /// Compares, and goes to @target or falls through, in both of the forms `<x|y>`.
  virtual std::string branch(Selection& selection, ir::Condition condition, ValueId left,
                             ValueId right) const = 0;
  /// Jumps to entry n of @table, where `index` holds 2n.
  virtual std::string jump_table(Selection& selection, ValueId index) const = 0;
  /// The arguments are in place. Unless the callee is C, the last line is the call itself.
  virtual std::string call(Selection& selection, const Callee& callee) const = 0;
  /// Lowers the heap pointer, with a call to mincc_collect aside.
  virtual std::string reserve(Selection& selection, std::int64_t bytes) const = 0;
  /// The write barrier that precedes `store`.
  virtual std::string barrier(Selection& selection, const ir::Instruction& store) const = 0;

  // Syntax, after allocation. These may change scratch registers and flags only.

  virtual std::string_view register_name(Register reg, Width width) const = 0;
  /// A slot or a constant as an operand. Needed only by a target whose rules call `use_anywhere`.
  virtual std::string memory_operand(const Place&, SymbolTable&) const { return {}; }
  /// From any place to a register or a slot. Two registers are of one bank.
  virtual std::string move(const Place& to, const Place& from, SymbolTable& symbols) const = 0;
  virtual std::string jump(std::string_view label, bool is_far) const = 0;
  /// The reach of the branch in `text`, if some fall short of `syntax.branch_reach`.
  virtual std::size_t reach(std::string_view /*text*/) const { return syntax.branch_reach; }
  /// `bytes` includes the return address, which these two save and restore if a call does not.
  virtual std::string open_frame(std::int64_t bytes) const = 0;
  virtual std::string close_frame(std::int64_t bytes) const = 0;
  /// One instruction that does the work of two finished lines with no label between them, if there is one.
  virtual std::optional<std::string> fuse(std::string_view /*line*/, std::string_view /*next*/) const {
    return {};
  }

  // Profiling.

  /// `line` is one instruction. Jumps are Branches; calls and returns are Calls.
  virtual InstructionClass classify(std::string_view line) const = 0;
  /// Adds 1 to the word at `address`. It may come between any two lines that follow a label, a Branch or a
  /// Call, so it changes no register at all, nor the flags.
  virtual std::string count(std::string_view address) const = 0;
};

}  // namespace mincc::machine
