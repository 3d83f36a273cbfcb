#include "machine/select/selection.hpp"

#include <charconv>

namespace mincc::machine {

Selection::Selection(Code& code, SymbolTable& symbols, ValueId heap_pointer,
                     std::string_view heap_pointer_name, bool is_large_program)
    : code_(code),
      values_(code.function.values),
      symbols_(symbols),
      heap_pointer_name_(heap_pointer_name),
      is_large_program_(is_large_program),
      heap_pointer_(heap_pointer),
      use_counts_(values_.size()),
      definitions_(values_.size()),
      phi_users_(values_.size()),
      needed_(values_.size()) {
  for (const blocks::Block& block : code.function.blocks) {
    blocks::for_each_operand(block, [&](ValueId operand) { ++use_counts_[operand]; });
    for (const ir::Instruction& phi : block.phis) {
      for (const ValueId operand : phi.operands) {
        needed_.insert(operand);
        phi_users_[operand] = phi.result();
      }
    }
  }
}

std::optional<std::int64_t> Selection::bits(ValueId value) const {
  const auto known = constant(value);
  return known && !known->symbol ? std::optional(known->bits) : std::nullopt;
}

const ir::Instruction* Selection::producer(ir::Opcode opcode, ValueId value) const {
  if (!has_one_use(value) || definitions_[value].block != label_) return nullptr;
  const std::uint32_t position = definitions_[value].position;
  const ir::Instruction& instruction = body_[position];
  if (instruction.opcode != opcode) return nullptr;
  // Past a call, its operands would have to be saved instead of its one result.
  const Obstacles then = obstacles_[position], now = obstacles_[position_];
  if (then.calls != now.calls || (then.writes != now.writes && ir::effects(instruction).reads))
    return nullptr;
  return &instruction;
}

bool Selection::flows_into(ValueId value, ValueId phi) const {
  constexpr int longest_chain = 4;
  for (int step = 0; step < longest_chain && value && value != phi; ++step) value = phi_users_[value];
  return value == phi;
}

bool Selection::is_fresh(ValueId object) const {
  const Definition& definition = definitions_[object];
  if (definition.block != label_) return false;
  const ir::Instruction& instruction = body_[definition.position];
  return instruction.opcode == ir::Opcode::Add && instruction.operands[0] == heap_pointer_ &&
         obstacles_[definition.position].calls == obstacles_[position_].calls;
}

std::string Selection::placeholder(Operand operand, Width width, ValueId tied_input) {
  placeholders_.push_back({operand, width, tied_input});
  return operand_mark + std::to_string(placeholders_.size() - 1) + operand_mark;
}

std::string Selection::use(ValueId value, Width width) {
  return value == heap_pointer_ ? std::string(heap_pointer_name_) : placeholder({value, Role::Use}, width);
}

std::string Selection::use_anywhere(ValueId value) {
  return value == heap_pointer_ ? use(value) : placeholder({value, Role::UseAnywhere}, Width::Full);
}

std::string Selection::define(ValueId value, Width width) {
  return placeholder({value, Role::Define}, width);
}

std::string Selection::define_early(ValueId value, Width width) {
  return placeholder({value, Role::DefineEarly}, width);
}

std::string Selection::update(ValueId result, ValueId input, Width width) {
  return placeholder({result, Role::Define}, width, input);
}

std::string Selection::fixed(Role role, ValueId value, Register reg) {
  return placeholder({value, role, reg}, Width::Hidden);
}

/// Several mentions of a value make one operand, in the most demanding of their roles.
std::size_t Selection::add_operand(Instruction& instruction, Operand operand) {
  if (operand.is_use()) needed_.insert(operand.value);
  for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
    Operand& other = instruction.operands[index];
    if (other.value != operand.value || other.fixed != operand.fixed) continue;
    if (other.role == Role::UseAnywhere || operand.role == Role::UseTied) other.role = operand.role;
    return index;
  }
  instruction.operands.push_back(operand);
  return instruction.operands.size() - 1;
}

Instruction& Selection::emit(Kind kind, std::string_view text) {
  Instruction& instruction = code_[label_].instructions.emplace_back();
  instruction.kind = kind;
  instruction.location = location_;
  instruction.text.reserve(text.size());
  for (std::size_t mark; (mark = text.find(operand_mark)) != text.npos;) {
    instruction.text += text.substr(0, mark);
    std::size_t number = 0;
    const char* closing_mark = std::from_chars(text.data() + mark + 1, text.data() + text.size(), number).ptr;
    text.remove_prefix(closing_mark + 1 - text.data());

    const Placeholder& hole = placeholders_[number];
    if (hole.tied_input) add_operand(instruction, {hole.tied_input, Role::UseTied});
    const std::size_t index = add_operand(instruction, hole.operand);
    if (hole.width != Width::Hidden)
      instruction.text += {operand_mark, static_cast<char>(index), static_cast<char>(hole.width)};
  }
  instruction.text += text;
  return instruction;
}

void Selection::begin_block(Label label) {
  const blocks::Block& block = code_.function[label];
  label_ = label;
  body_ = block.body;
  position_ = body_.size();
  group_start_ = 0;
  location_ = block.exit.location;
  code_[label].instructions.reserve(body_.size() + 2);

  obstacles_.assign(1, {});
  for (std::uint32_t position = 0; position < body_.size(); ++position) {
    const ir::Instruction& instruction = body_[position];
    for (const ValueId result : instruction.results) definitions_[result] = {label, position};
    const ir::Effects effects = ir::effects(instruction);
    const Obstacles before = obstacles_.back();
    obstacles_.push_back({before.calls + (effects.collects || ir::is_call(instruction.opcode)),
                          before.writes + effects.writes});
  }
}

// The block is built backwards, but each rule emits forwards: reversing each group, and at last the whole
// block, puts both in order.
const ir::Instruction* Selection::next() {
  std::vector<Instruction>& instructions = code_[label_].instructions;
  std::reverse(instructions.begin() + group_start_, instructions.end());
  group_start_ = instructions.size();
  placeholders_.clear();
  if (position_ == 0) {
    std::ranges::reverse(instructions);
    return nullptr;
  }
  const ir::Instruction& instruction = body_[--position_];
  location_ = instruction.location;
  return &instruction;
}

}  // namespace mincc::machine
