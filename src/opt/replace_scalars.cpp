// Scalar replacement: an object that never escapes its function is not allocated, and its fields become
// variables. This is how a local `ref` comes to live in a register.
//
//     r = TupleAlloc {mutable} 0;  ...  St x, [r];  ...  y = Ld [r]     becomes     y = Phi 0, x
//
// An object escapes if it is used other than as the base of a load or a store at a fixed offset. A Phi of
// immutable objects that is only read from is likewise replaced by Phis of their fields.
#include <boost/variant/get.hpp>
#include <map>
#include <set>

#include "blocks/restore_ssa.hpp"
#include "ir/fold.hpp"
#include "opt/memory.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

/// An offset, and the type that it is read or written with. The tag counts as a field.
using Field = std::pair<std::int32_t, Type>;
constexpr std::int32_t tag_offset = -1;
/// Beyond this, the fields of a Phi would not stay in registers.
constexpr std::size_t most_phi_fields = 8;

class ScalarReplacement {
 public:
  ScalarReplacement(Function& function, const Context& context)
      : function_(function), context_(context), definitions_(function), uses_(function) {}

  bool run() {
    for (const Block& block : function_.blocks) {
      for (const Instruction& phi : block.phis) consider_phi(phi);
      for (const Instruction& instruction : block.body)
        if (is_allocation(instruction)) consider_allocation(instruction);
    }
    if (variables_.empty()) return false;
    for (const Label label : function_.labels()) split_phis(label);
    for (Block& block : function_.blocks) rewrite_body(block);
    blocks::restore_ssa(function_);
    return true;
  }

 private:
  /// The field of the used value that a use reads or writes, if that is all that it does with it.
  std::optional<Field> field_of(const blocks::Use& use) const {
    if (!use.instruction) return {};
    const Instruction& user = *use.instruction;
    if (user.opcode == Opcode::Tag) return Field{tag_offset, function_.values.type(user.result())};
    if ((user.opcode != Opcode::Ld && user.opcode != Opcode::St) || use.operand != base_position(user))
      return {};
    const Place place = place_of(function_, user);
    if (place.index || place.access.offset % ir::word_bytes != 0) return {};
    return Field{place.access.offset, place.type};
  }

  void add_variable(ValueId object, Field field) {
    ValueId& variable = variables_[object][field];
    if (!variable) variable = function_.values.variable(field.second, function_.values.name(object));
  }

  void consider_allocation(const Instruction& allocation) {
    const auto uses = uses_[allocation.result()];
    if (!std::ranges::all_of(uses, [&](const blocks::Use& use) { return field_of(use).has_value(); })) return;
    for (const blocks::Use& use : uses) add_variable(allocation.result(), *field_of(use));
  }

  bool is_immutable_object(ValueId value) const {
    const Instruction* allocation = definitions_.made_by(Opcode::TupleAlloc, value);
    if (allocation) return allocation->shape.mutability != ir::Mutability::Open;
    if (!function_.values.is_constant(value)) return false;
    const SymbolId symbol = symbol_value(function_, value);
    const auto* tuple =
        symbol ? boost::get<ir::StaticTuple>(&context_.program.symbols[symbol].contents) : nullptr;
    return !symbol || (tuple && tuple->shape.mutability != ir::Mutability::Open);
  }

  /// Looks at the whole web of Phis that feed each other, which is split or kept as one.
  void consider_phi(const Instruction& start) {
    if (function_.values.type(start.result()) != Type::Ptr || !considered_.insert(start.result())) return;
    std::vector<const Instruction*> web{&start};
    std::set<Field> fields;
    bool can_split = true, saves_allocation = false;
    const auto include = [&](const Instruction* phi) {
      if (considered_.insert(phi->result())) web.push_back(phi);
    };
    for (std::size_t next = 0; next < web.size(); ++next) {
      for (const ValueId operand : web[next]->operands) {
        if (const Instruction* phi = definitions_.made_by(Opcode::Phi, operand))
          include(phi);
        else
          can_split &= is_immutable_object(operand);
        saves_allocation |= definitions_.made_by(Opcode::TupleAlloc, operand) != nullptr;
      }
      for (const blocks::Use& use : uses_[web[next]->result()]) {
        if (use.is_phi())
          include(use.instruction);
        else if (const auto field = field_of(use);
                 field && !is_store(*use.instruction) && !ir::effects(*use.instruction).reads)
          fields.insert(*field);
        else
          can_split = false;
      }
    }
    if (!can_split || !saves_allocation || fields.size() > most_phi_fields) return;
    for (const Instruction* phi : web)
      for (const Field& field : fields) add_variable(phi->result(), field);
  }

  /// What a field of a new or static object holds at first. A field that it lacks is never really read.
  ValueId initial_value(ValueId object, Field field) {
    const auto [offset, type] = field;
    const ValueId zero = function_.values.constant(ir::Constant::zero(type));
    const Instruction* allocation = definitions_.instruction(object);
    if (!allocation) {
      const Instruction read{.opcode = offset == tag_offset ? Opcode::Tag : Opcode::Ld,
                             .results = {zero},
                             .operands = {object},
                             .access = {offset}};
      const ValueId known = ir::fold(read, function_.values, context_.program.symbols);
      return known ? known : zero;
    }
    if (offset == tag_offset) return tag_value(function_, type, allocation->shape.tag);
    const std::size_t index = offset / ir::word_bytes;
    const bool exists =
        index < allocation->operands.size() && function_.values.type(allocation->operands[index]) == type;
    return exists ? allocation->operands[index] : zero;
  }

  void split_phis(Label label) {
    std::vector<Instruction> phis;
    for (Instruction& phi : function_[label].phis) {
      const auto split = variables_.find(phi.result());
      if (split == variables_.end()) {
        phis.push_back(std::move(phi));
        continue;
      }
      for (const auto& [field, variable] : split->second) {
        phis.push_back({Opcode::Phi, {variable}});
        for (const ValueId operand : phi.operands)
          phis.back().operands.push_back(variables_.contains(operand) ? variables_[operand][field]
                                                                      : initial_value(operand, field));
      }
    }
    function_[label].phis = std::move(phis);
  }

  void rewrite_body(Block& block) {
    std::vector<Instruction> body;
    body.reserve(block.body.size());
    for (Instruction& instruction : block.body) {
      if (is_allocation(instruction) && variables_.contains(instruction.result())) {
        for (const auto& [field, variable] : variables_[instruction.result()])
          body.push_back(blocks::assignment(variable, initial_value(instruction.result(), field)));
      } else if (const ValueId variable = variable_accessed(instruction)) {
        body.push_back(is_store(instruction) ? blocks::assignment(variable, instruction.operands[0])
                                             : blocks::assignment(instruction.result(), variable));
      } else {
        body.push_back(std::move(instruction));
      }
    }
    block.body = std::move(body);
  }

  ValueId variable_accessed(const Instruction& instruction) {
    const std::uint32_t base = base_position(instruction);
    const auto field = field_of({{}, base, &instruction});
    const auto object = field ? variables_.find(instruction.operands[base]) : variables_.end();
    return object == variables_.end() ? ValueId() : object->second[*field];
  }

  Function& function_;
  const Context& context_;
  const blocks::Definitions definitions_;
  const blocks::Uses uses_;
  IdSet<ValueId> considered_;
  std::unordered_map<ValueId, std::map<Field, ValueId>> variables_;
};

}  // namespace

bool replace_scalars(Function& function, Context& context) {
  if (!has_instruction(function, is_allocation)) return false;
  // An object that was held only by one that has gone may go next.
  constexpr int most_rounds = 3;
  int rounds = 0;
  while (rounds < most_rounds && ScalarReplacement(function, context).run()) ++rounds;
  return rounds > 0;
}

}  // namespace mincc::opt
