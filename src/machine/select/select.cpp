// Walks each block backwards, hands plain instructions to the target's rules, and itself puts together
// calls, checks, heap checks, barriers and exits from the pieces of text that the target supplies.
#include "machine/select/select.hpp"

#include "blocks/edit.hpp"
#include "support/diagnostic.hpp"

namespace mincc::machine {
namespace {

using blocks::ExitKind;
using enum ir::Opcode;

class Selector {
 public:
  Selector(Code& code, ValueId heap_pointer, const SelectionContext& context)
      : code_(code),
        context_(context),
        target_(context.target),
        registers_(context.registers),
        selection_(code, context.symbols, heap_pointer,
                   target_.register_name(registers_.heap_pointer, Width::Full), context.is_large_program) {}

  void select_block(Label label) {
    const blocks::Block& block = code_.function[label];
    selection_.begin_block(label);
    select_exit(block.exit);
    while (const ir::Instruction* instruction = selection_.next()) {
      if (block.ends_in_call() && instruction == &block.body.back())
        select_call(*instruction, block.exit.kind);
      else if (must_run(*instruction))
        select(*instruction);
    }
    receive_arrivals(label);
    for (const ir::Instruction& phi : block.phis) code_[label].phis.push_back({phi.result(), Role::Define});
  }

 private:
  bool must_run(const ir::Instruction& instruction) const {
    return instruction.results.empty() ||
           std::ranges::any_of(instruction.results, [&](ValueId v) { return selection_.is_needed(v); }) ||
           ir::effects(instruction).observable();
  }

  void select(const ir::Instruction& instruction) {
    switch (instruction.opcode) {
      case Opaque:
        selection_.emit("{}",
                        selection_.update(instruction.result(), instruction.operands[0], Width::Hidden));
        return;
      case Check: return select_check(instruction);
      case TupleAlloc: return select_reserve(instruction.access.offset);
      case ArrayAlloc: return select_array(instruction);
      case ApplyDir:
      case ApplyCls: return select_call(instruction, ExitKind::Jump);
      case ApplyC: return select_c_call(instruction);
      case St:
        if (needs_barrier(instruction))
          selection_.emit(Kind::Plain, target_.barrier(selection_, instruction));
        [[fallthrough]];
      default: target_.select(selection_, instruction);
    }
  }

  bool needs_barrier(const ir::Instruction& store) const {
    const ValueId object = store.operands[1];
    if (!code_.is_traced(store.operands[0]) || object == selection_.heap_pointer()) return false;
    const auto address = selection_.constant(object);
    return address ? address->symbol != context_.buffer.symbol : !selection_.is_fresh(object);
  }

  void select_check(const ir::Instruction& check) {
    const ValueId left = check.operands[0], right = check.operands[1];
    const ir::Condition failure = ir::negated(check.condition, selection_.type(left));
    const std::string branch = target_.branch(selection_, failure, left, right);
    // Emitting the exception's operand marks it as needed; it must also be the last operand.
    Instruction& instruction = selection_.emit(
        Kind::Check, branch + selection_.fixed(Role::UseAnywhere, check.operands[2], no_register));
    if (instruction.operands.back().value != check.operands[2])
      instruction.operands.push_back({check.operands[2], Role::UseAnywhere});
  }

  void select_reserve(std::int32_t bytes) {
    Instruction& reserve = selection_.emit(Kind::Reserve, target_.reserve(selection_, bytes));
    reserve.has_site = true;
    reserve.reserved_bytes = bytes;
  }

  // Calls.

  /// Operands that put `values` in the registers of `order`.
  std::string in_registers(Role role, std::span<const ValueId> values, Convention order,
                           Location location = {}) {
    ArgumentRegisters registers(order);
    std::string operands;
    for (const ValueId value : values) {
      const Register reg = registers.next(selection_.type(value));
      if (reg == no_register)
        throw CompileError(location,
                           fmt::format("on {}, a C function takes at most {} floats and {} other arguments",
                                       target_.name, order[float_bank].size(), order[general_bank].size()));
      operands += selection_.fixed(role, value, reg);
    }
    return operands;
  }
  std::string in_own_registers(Role role, const ir::Values& values, std::size_t first = 0) {
    return in_registers(role, {values.data() + first, values.size() - first}, registers_.own_convention());
  }

  void select_call(const ir::Instruction& call, ExitKind exit) {
    Callee callee{Callee::Kind::Closure, exit == ExitKind::TailCall, {}, call.operands[0]};
    Summary summary;
    ir::SymbolId symbol;
    if (call.opcode == ApplyDir) {
      symbol = selection_.constant(call.operands[0])->symbol;
      callee = {Callee::Kind::Direct, callee.is_tail_call, context_.symbols.name(symbol)};
      summary = context_.summaries[symbol];
    }
    std::string text = target_.call(selection_, callee);
    text += in_own_registers(Role::Use, call.operands, 1);
    // The results of a call with a handler exist only on the edge to its first successor.
    if (exit != ExitKind::Invoke) text += in_own_registers(Role::Define, call.results);
    Instruction& instruction = selection_.emit(callee.is_tail_call ? Kind::TailCall : Kind::Call, text);
    instruction.callee = symbol;
    instruction.clobbers = summary.clobbers;
    instruction.collects = summary.collects;
    instruction.has_site = summary.needs_site && !callee.is_tail_call;
    ArgumentRegisters results(registers_.own_convention());
    for (const ValueId result : call.results)
      instruction.clobbers.insert(results.next(selection_.type(result)));
  }

  Instruction& emit_c_call(const Callee& callee, std::span<const ValueId> arguments,
                           const ir::Instruction& call) {
    std::string text = target_.call(selection_, callee);
    text += in_registers(Role::Use, arguments, registers_.c_convention(), call.location);
    for (const ValueId result : call.results)
      text += selection_.fixed(Role::Define, result, registers_.c_result[code_.bank(result)]);
    Instruction& instruction = selection_.emit(Kind::Call, text);
    instruction.clobbers = RegisterSet::all() - registers_.c_preserved;
    return instruction;
  }

  void select_c_call(const ir::Instruction& call) {
    const std::string& name = context_.symbols.name(selection_.constant(call.operands[0])->symbol);
    emit_c_call({Callee::Kind::C, false, name}, {call.operands.data() + 1, call.operands.size() - 1}, call);
  }

  void select_array(const ir::Instruction& array) {
    const std::array arguments{
        array.operands[0], selection_.word(array.shape.element_bytes + 256 * array.shape.element_pointers)};
    Instruction& call = emit_c_call({Callee::Kind::Direct, false, "mincc_allocate_array"}, arguments, array);
    call.collects = call.has_site = true;
  }

  // The ends of blocks.

  void select_exit(const blocks::Exit& exit) {
    const ir::Values& operands = exit.operands;
    if (exit.kind == ExitKind::If)
      selection_.emit(Kind::Branch, target_.branch(selection_, exit.condition, operands[0], operands[1]));
    else if (exit.kind == ExitKind::Switch && exit.targets.size() > 1)
      selection_.emit(Kind::JumpTable, target_.jump_table(selection_, operands[0]));
    else if (exit.kind == ExitKind::Ret)
      selection_.emit(Kind::Return,
                      std::string(target_.syntax.return_to_caller) + in_own_registers(Role::Use, operands));
    else if (exit.kind == ExitKind::Raise)
      selection_.emit(Kind::Raise, std::string(target_.syntax.raise) + in_own_registers(Role::Use, operands));
  }

  /// The parameters, a caught exception, or the results of a call with a handler.
  ir::Values arrivals(Label label) const {
    const blocks::Block& block = code_.function[label];
    if (label == blocks::entry) return code_.function.parameters;
    if (block.caught) return {block.caught};
    const blocks::Block& predecessor = code_.function[block.predecessors.front()];
    return predecessor.exit.kind == ExitKind::Invoke ? predecessor.body.back().results : ir::Values();
  }

  void receive_arrivals(Label label) {
    const ir::Values values = arrivals(label);
    if (values.empty()) return;
    selection_.emit(Kind::Receive, in_own_registers(Role::Define, values)).location = {};
    std::vector<Instruction>& instructions = code_[label].instructions;
    std::rotate(instructions.begin(), instructions.end() - 1, instructions.end());
  }

  Code& code_;
  const SelectionContext& context_;
  const Target& target_;
  const Registers& registers_;
  Selection selection_;
};

/// A Mov needs no instruction, since a value may be in different registers at different times.
void remove_copies(blocks::Function& function) {
  blocks::Substitution substitution;
  for (blocks::Block& block : function.blocks) {
    std::erase_if(block.body, [&](const ir::Instruction& instruction) {
      if (instruction.opcode == Mov) substitution.replace(instruction.result(), instruction.operands[0]);
      return instruction.opcode == Mov;
    });
  }
  substitution.apply(function);
}

}  // namespace

Code select_instructions(blocks::Function& function, const SelectionContext& context) {
  const ValueId heap_pointer = function.values.variable(ir::Type::Ptr);
  remove_copies(function);
  expand_allocations(function, heap_pointer);
  expand_calls(function, context.registers, context.buffer);

  Code code{function, IdVector<Label, Block>(function.blocks.size())};
  Selector selector(code, heap_pointer, context);
  for (const Label label : postorder(code)) selector.select_block(label);
  return code;
}

}  // namespace mincc::machine
