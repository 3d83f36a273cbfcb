// Liveness lists every live value at each block, and a stack map every live pointer at each call. Both grow
// quadratically in generated code that keeps thousands of values for long. Such a function gets two arrays,
// one for pointers and one for the rest, and only those stay live:
//     x = ...;  (far)  use x     becomes     x = ...;  St x, [array + 8];  (far)  y = Ld [array + 8];  use y
// Lives are judged by positions in the order of the labels. Keeps the edges and SSA form. Linear time.
#include "machine/crowding.hpp"

#include <utility>

#include "blocks/edit.hpp"

namespace mincc::machine {
namespace {

using blocks::Label;
using ir::ValueId;

constexpr std::uint32_t long_life = 200;  // in instructions
constexpr int most_long_lives = 500;

/// The values with long lives if too many of them overlap, and otherwise none.
std::vector<ValueId> crowded_values(const blocks::Function& function) {
  struct Life {
    std::uint32_t start = 0, end = 0;
  };
  IdVector<ValueId, Life> lives(function.values.size());
  std::uint32_t position = 0;
  const auto step = [&](const ir::Values& operands, const ir::Values& results) {
    ++position;
    for (const ValueId operand : operands) lives[operand].end = position;
    for (const ValueId result : results) lives[result].start = position;
  };
  for (const blocks::Block& block : function.blocks) {
    if (block.caught) step({}, {block.caught});
    for (const ir::Instruction& phi : block.phis) step(phi.operands, phi.results);
    for (const ir::Instruction& instruction : block.body) step(instruction.operands, instruction.results);
    step(block.exit.operands, {});
  }

  std::vector<ValueId> values;
  std::vector<int> changes(position + 1);
  for (const ValueId value : lives.ids()) {
    if (function.values.is_constant(value) || lives[value].end < lives[value].start + long_life) continue;
    values.push_back(value);
    ++changes[lives[value].start];
    --changes[lives[value].end];
  }
  int overlapping = 0;
  for (const int change : changes)
    if ((overlapping += change) > most_long_lives) return values;
  return {};
}

class Relief {
 public:
  explicit Relief(blocks::Function& function) : function_(function) {}

  void run(const std::vector<ValueId>& values) {
    for (const ValueId value : values)
      offsets_[value] = ir::elements_offset + ir::word_bytes * array_for(value).length++;
    allocate(pointers_, 1);
    allocate(others_, 0);
    store(function_.parameters);
    for (const Label label : function_.labels()) rewrite(label);
  }

 private:
  struct Array {
    ValueId object;
    std::int32_t length = 0;
  };

  Array& array_for(ValueId value) {
    return function_.values.type(value) == ir::Type::Ptr ? pointers_ : others_;
  }
  bool is_moved(ValueId value) const { return value.index < offsets_.size() && offsets_[value] != 0; }
  ir::Access access(ValueId value) const { return {.offset = offsets_[value], .alias = ir::AliasClass(1)}; }

  void allocate(const Array& array, std::uint8_t element_pointers) {
    body_.push_back(
        {.opcode = ir::Opcode::ArrayAlloc,
         .results = {array.object},
         .operands = {function_.values.constant(ir::Constant::word(std::int64_t{2} * array.length))},
         .shape = {0, ir::Mutability::Mutable, ir::word_bytes, element_pointers}});
  }

  void store(const ir::Values& values) {
    for (const ValueId value : values)
      if (is_moved(value))
        body_.push_back({.opcode = ir::Opcode::St,
                         .operands = {value, array_for(value).object},
                         .access = access(value)});
  }

  void load(ValueId& operand) {
    if (!is_moved(operand)) return;
    const ValueId value = std::exchange(operand, function_.values.variable(function_.values.type(operand)));
    body_.push_back({.opcode = ir::Opcode::Ld,
                     .results = {operand},
                     .operands = {array_for(value).object},
                     .access = access(value)});
  }

  void store_arrivals(const blocks::Block& block) {
    for (const ir::Instruction& phi : block.phis) store(phi.results);
    if (block.caught) return store({block.caught});
    for (const Label predecessor : block.predecessors)
      if (function_[predecessor].exit.kind == blocks::ExitKind::Invoke)
        store(function_[predecessor].body.back().results);
  }

  void rewrite(Label label) {
    blocks::Block& block = function_[label];
    store_arrivals(block);
    for (ir::Instruction& instruction : block.body) {
      for (ValueId& operand : instruction.operands) load(operand);
      body_.push_back(instruction);
      if (!block.ends_in_call() || &instruction != &block.body.back()) store(instruction.results);
    }
    for (ValueId& operand : block.exit.operands) load(operand);
    for (const Label target : block.exit.targets)
      for (ir::Instruction& phi : function_[target].phis)
        load(phi.operands[blocks::predecessor_index(function_[target], label)]);
    block.body = std::exchange(body_, {});
  }

  blocks::Function& function_;
  IdVector<ValueId, std::int32_t> offsets_{function_.values.size()};  ///< 0 for a value that stays as it is
  Array pointers_{function_.values.variable(ir::Type::Ptr)},
      others_{function_.values.variable(ir::Type::Ptr)};
  std::vector<ir::Instruction> body_;
};

}  // namespace

void relieve_crowding(blocks::Function& function) {
  if (function.values.size() <= most_long_lives) return;
  if (const std::vector<ValueId> values = crowded_values(function); !values.empty())
    Relief(function).run(values);
}

}  // namespace mincc::machine
