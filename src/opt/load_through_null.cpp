// Loads through null: a field that has a default for the empty tree, as a height or a size has, is read
// without a branch. Whether a subtree is empty is as hard to predict as a test can be.
//
//     If Equal t, null then z else y;   y: h = Ld [t + 16];  Jump z;   z: r = Phi 0, h
//     becomes     u = Select Equal t, null, @stand_in, t;   r = Ld [u + 16]
//
// The stand-in is a static object with the default in that field.
#include <map>
#include <utility>

#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

/// By the field's offset and its default.
using StandIns = std::map<std::pair<std::int32_t, std::int64_t>, SymbolId>;

constexpr std::int32_t farthest_field = 16 * ir::word_bytes;

SymbolId stand_in(blocks::Program& program, StandIns& known, std::int32_t offset, ir::Constant fallback) {
  SymbolId& symbol = known[{offset, fallback.bits}];
  if (!symbol) {
    const std::vector<ir::Constant> fields(offset / ir::word_bytes + 1, fallback);
    symbol = program.symbols.add({Name("stand_in"), ir::StaticTuple{{}, fields}});
  }
  return symbol;
}

/// Whether `block` does nothing but read an Int field of `object`.
bool only_reads_field(const Function& function, const Block& block, ValueId object) {
  if (block.predecessors.size() != 1 || block.exit.kind != ExitKind::Jump) return false;
  if (!block.phis.empty() || block.body.size() != 1) return false;
  const Instruction& load = block.body[0];
  return load.opcode == Opcode::Ld && load.operands == ir::Values{object} && load.access.offset >= 0 &&
         load.access.offset < farthest_field && function.values.type(load.result()) == Type::Int;
}

bool convert_null_test(blocks::Program& program, StandIns& known, Function& function, Label label) {
  const Exit exit = function[label].exit;
  if (exit.kind != ExitKind::If ||
      function.values.as_constant(exit.operands[1]) != ir::Constant::zero(Type::Ptr))
    return false;
  const ValueId object = exit.operands[0], null = exit.operands[1];
  const std::size_t null_side = exit.condition == Condition::Equal ? 0 : 1;
  const Label join = exit.targets[null_side], reader = exit.targets[1 - null_side];
  if (!only_reads_field(function, function[reader], object) || function[reader].exit.targets[0] != join)
    return false;

  Instruction load = function[reader].body[0];
  const ir::Values if_read = blocks::phi_arguments(function[join], reader);
  ir::Values if_null = blocks::phi_arguments(function[join], label);
  const auto read = std::ranges::find(if_read, load.result());
  if (read == if_read.end()) return false;
  const auto fallback = function.values.as_constant(std::exchange(if_null[read - if_read.begin()], *read));
  if (!fallback || if_null != if_read) return false;

  const ValueId substitute = function.values.constant(
      ir::Constant::address(stand_in(program, known, load.access.offset, *fallback)));
  load.operands = {blocks::append(function, label, Opcode::Select, Type::Ptr,
                                  {object, null, substitute, object}, exit.location)};
  function[label].body.push_back(load);
  function[label].exit = Exit::jump(join);
  blocks::remove_predecessor(function[join], reader);
  blocks::remove_predecessor(function[join], label);
  blocks::add_predecessor(function[join], label, if_read);
  function[reader] = {};
  return true;
}

}  // namespace

bool load_through_null(Context& context) {
  StandIns known;
  for (Function& function : context.program.functions) {
    bool changed = false;
    for (const Label label : function.labels())
      changed |= convert_null_test(context.program, known, function, label);
    if (!changed) continue;
    blocks::renumber(function);
    context.note_change(function);
  }
  context.index_functions();
  return !known.empty();
}

}  // namespace mincc::opt
