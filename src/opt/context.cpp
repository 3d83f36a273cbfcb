#include "opt/context.hpp"

#include <algorithm>

#include "blocks/call_graph.hpp"
#include "ir/fold.hpp"

namespace mincc::opt {

void Behaviour::operator|=(const Behaviour& other) {
  reads |= other.reads;
  writes |= other.writes;
  raises |= other.raises;
  does_input_or_output |= other.does_input_or_output;
  may_run_for_ever |= other.may_run_for_ever;
}

Context::Context(blocks::Program& optimised, Remarks* remarks)
    : program(optimised),
      remarks_(remarks),
      summaries_(program.symbols.size(), Behaviour::anything()),
      seen_by_(program.symbols.size()) {
  index_functions();
}

bool Context::run(FunctionPass pass) {
  bool changed = false;
  for (Function& function : program.functions) changed |= run(pass, function);
  return changed;
}

bool Context::run(FunctionPass pass, Function& function) {
  if (std::ranges::count(seen_by_[function.symbol], pass) != 0) return false;
  const bool changed = pass(function, *this);
  if (changed) note_change(function);
  seen_by_[function.symbol].push_back(pass);
  return changed;
}

void Context::run(void (*pass)(blocks::Program&)) {
  pass(program);
  index_functions();
  for (const Function& function : program.functions) note_change(function);
}

Function* Context::find(SymbolId symbol) const {
  return symbol.index < functions_.size() ? functions_[symbol] : nullptr;
}

SymbolId Context::foreign(std::string_view name) {
  for (const SymbolId symbol : foreign_)
    if (program.symbols[symbol].name.text() == name) return symbol;
  return foreign_.emplace_back(program.symbols.add({Name(name), ir::Foreign()}));
}

void Context::index_functions() {
  functions_ = IdVector<SymbolId, Function*>(program.symbols.size());
  for (Function& function : program.functions) functions_[function.symbol] = &function;
}

Behaviour Context::behaviour(const Function& function, const Instruction& instruction) const {
  const ir::Effects effects = ir::effects(instruction);
  Behaviour behaviour{.raises = effects.raises};
  if (!effects.reads && !effects.writes) return behaviour;

  if (const SymbolId callee = blocks::direct_callee(function, instruction)) return summaries_[callee];
  if (ir::has_address(instruction.opcode) || instruction.opcode == Opcode::ArrayCopy) {
    if (effects.reads) behaviour.reads.insert(instruction.access.alias);
    if (effects.writes) behaviour.writes.insert(instruction.access.alias);
    return behaviour;
  }
  // C code keeps no pointers, so it can reach the program's memory only through its arguments.
  const auto is_pointer = [&](ValueId value) { return function.values.type(value) == Type::Ptr; };
  if (instruction.opcode == Opcode::ApplyC &&
      std::none_of(instruction.operands.begin() + 1, instruction.operands.end(), is_pointer))
    return {.does_input_or_output = true};
  behaviour = Behaviour::anything();
  behaviour.raises = effects.raises;
  return behaviour;
}

void Context::remark(Location location, std::string message) const {
  if (remarks_ && location) remarks_->push_back({location, std::move(message)});
}

Label switch_target(const Function& function, const Exit& exit, ValueId selector) {
  const auto number = integer_value(function, selector);
  if (!number) return {};
  const std::uint64_t index = function.values.type(selector) == Type::Word ? *number / 2 : *number;
  // A selector out of range is in code that never runs.
  return exit.targets[exit.cases[index < exit.cases.size() ? index : 0]];
}

Label settled_target(const Function& function, const Exit& exit) {
  if (exit.kind == ExitKind::Switch) return switch_target(function, exit, exit.operands[0]);
  if (exit.kind != ExitKind::If) return {};
  const auto holds = ir::decide(exit.condition, exit.operands[0], exit.operands[1], function.values);
  return holds ? exit.targets[*holds ? 0 : 1] : Label();
}

ValueId only_operand(const Instruction& phi, blocks::Substitution& substitution) {
  ValueId only;
  for (const ValueId written : phi.operands) {
    const ValueId operand = substitution(written);
    if (operand == phi.result() || operand == only) continue;
    if (only) return {};
    only = operand;
  }
  return only;
}

std::size_t size_of(const Block& block) {
  std::size_t size = block.exit.kind == ExitKind::Jump ? 0 : 1 + block.exit.cases.size() / 2;
  for (const Instruction& instruction : block.body)
    size += ir::is_call(instruction.opcode) || ir::has_shape(instruction.opcode)
                ? 1 + instruction.operands.size()
                : 1;
  return size;
}

std::size_t size_of(const Function& function) {
  std::size_t size = 0;
  for (const Block& block : function.blocks) size += size_of(block);
  return size;
}

}  // namespace mincc::opt
