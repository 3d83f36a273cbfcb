// Machine code: the instructions chosen for a function, beside its graph of blocks.
//
// An instruction is a piece of assembly with holes for its operands. Only the target knows what the text
// means; the register allocator knows how each operand is used, and which registers are destroyed. Values
// keep their ids and stay in SSA form, and edges and Phis stay in the blocks::Function.
#pragma once

#include <algorithm>
#include <string>

#include "blocks/function.hpp"
#include "machine/registers.hpp"

namespace mincc::machine {

using blocks::Label;
using ir::ValueId;

enum class Role : std::uint8_t {
  Use,          ///< read from a register
  UseAnywhere,  ///< read from a register or from memory
  UseTied,      ///< read from the register that the Define operand then overwrites
  Define,       ///< written after all inputs are read, so it may share a register with one
  DefineEarly,  ///< written while inputs are still needed
};

/// A position counted from the start of a block, or how far ahead something is. See next_use.hpp.
using Distance = std::uint32_t;
constexpr Distance never = UINT32_MAX;

struct Operand {
  ValueId value;
  Role role = Role::Use;
  /// The register that the instruction insists on, if any.
  Register fixed = no_register;
  /// Set by allocation. Without a register a value is at home: in its frame slot, or a constant.
  Register reg = no_register;
  /// Set just before allocation: where the value is next read after this instruction.
  Distance next_use = never;

  bool dies() const { return next_use == never; }
  bool is_use() const { return role < Role::Define; }
  bool in_register() const { return reg != no_register; }
};

enum class Kind : std::uint8_t {
  Plain,
  Receive,  ///< has no text; defines the values that arrive in registers at the start of a block
  Reserve,  ///< moves the heap pointer, and may collect; registers survive
  Call,
  Check,  ///< a branch to code that raises the last operand

  // One of these ends a block, unless the block ends in a Call that has a handler, or merely jumps.
  Branch,
  JumpTable,
  TailCall,
  Return,
  Raise,

  // These come from register allocation and later. A Move has pairs of operands: target, source.
  Move,   ///< all pairs at once, until moves are put in sequence
  Spill,  ///< a Move of one value from its register to its slot
  OpenFrame,
  CloseFrame,
};

/// Where the live pointers are while an instruction lets the collector run.
struct StackMap {
  RegisterSet registers;
  std::vector<ValueId> in_slots;
  /// Those that are in a register and, as things stand, not in their slot too.
  ir::Values only_in_registers;
};
using StackMapId = Id<struct StackMapTag>;

struct Instruction {
  Kind kind = Kind::Plain;
  /// The two inputs may change places.
  bool commutes = false;
  /// The text has a second form, for a result that is not in the register of the UseTied input.
  bool may_untie = false;
  /// A Call after which pointers may have moved, so that none can stay in a register.
  bool collects = false;
  /// The runtime may look at the frame meanwhile, to collect or to find a handler.
  bool has_site = false;
  std::uint32_t reserved_bytes = 0;  ///< of a Reserve
  ir::SymbolId callee;               ///< of a direct call
  StackMapId stack_map;
  Location location;
  RegisterSet clobbers;    ///< destroyed once the inputs are read
  RegisterSet live_after;  ///< set when dead moves are removed
  boost::container::small_vector<Operand, 3> operands;
  /// In the notation of target.hpp. An operand appears as `operand_mark`, its index and its Width.
  std::string text;

  bool is_move() const { return kind == Kind::Move || kind == Kind::Spill; }
  /// The first operand in this role, or null.
  Operand* find(Role role) {
    const auto found = std::ranges::find(operands, role, &Operand::role);
    return found == operands.end() ? nullptr : &*found;
  }
  const Operand* find(Role role) const { return const_cast<Instruction*>(this)->find(role); }
  /// The registers that operands insist on.
  RegisterSet fixed_registers() const {
    RegisterSet fixed;
    for (const Operand& operand : operands) fixed.insert(operand.fixed);
    return fixed;
  }
  /// Adds a pair to a Move. `no_register` means the value's home.
  void add_move(ValueId target, Register to, ValueId source, Register from) {
    operands.push_back({target, Role::Define, no_register, to});
    operands.push_back({source, Role::UseAnywhere, no_register, from});
  }
};

inline Instruction make_spill(ValueId value, Register from) {
  Instruction spill{Kind::Spill};
  spill.add_move(value, no_register, value, from);
  return spill;
}

constexpr char operand_mark = '`';

/// Which part of a register an instruction names.
enum class Width : std::uint8_t { Full, Low32, Low8, Hidden };

struct Block {
  std::vector<Instruction> instructions;
  float frequency = 1;
  /// The result of each Phi, which the moves on the edges define.
  std::vector<Operand> phis;
  bool starts_with_frame = false;
};

struct Code {
  blocks::Function& function;
  IdVector<Label, Block> blocks;
  IdVector<StackMapId, StackMap> stack_maps;
  IdVector<ValueId, std::uint32_t> slots;  ///< the frame slot of each value that has one
  std::uint32_t slot_count = 0;

  Block& operator[](Label label) { return blocks[label]; }
  const Block& operator[](Label label) const { return blocks[label]; }
  IdRange<Label> labels() const { return blocks.ids(); }
  std::size_t value_count() const { return function.values.size(); }
  bool is_constant(ValueId value) const { return function.values.is_constant(value); }
  Bank bank(ValueId value) const { return bank_of(function.values.type(value)); }
  /// Whether the collector has to know where `value` is.
  bool is_traced(ValueId value) const {
    return function.values.type(value) == ir::Type::Ptr && !is_constant(value);
  }
  bool in_slot(const Operand& operand) const { return !operand.in_register() && !is_constant(operand.value); }
};

/// The labels from last to first: but for back edges, a block comes before its predecessors.
inline std::vector<Label> postorder(const Code& code) {
  std::vector<Label> labels(code.blocks.size());
  for (const Label label : code.labels()) labels[labels.size() - 1 - label.index] = label;
  return labels;
}

}  // namespace mincc::machine
