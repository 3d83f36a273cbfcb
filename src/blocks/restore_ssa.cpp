// The algorithm of Cytron and others: put Phis at the iterated dominance frontier of a variable's
// assignments, then rename along the dominator tree. Phis that turn out to be unused are not kept.
#include "blocks/restore_ssa.hpp"

#include <algorithm>

#include "blocks/dominators.hpp"
#include "blocks/edit.hpp"

namespace mincc::blocks {
namespace {

using ir::ValueId;

/// For each block, the joins where its dominance ends.
IdVector<Label, Labels> dominance_frontiers(const Function& function, const Dominators& dominators) {
  IdVector<Label, Labels> frontiers(function.blocks.size());
  for (const Label join : function.labels()) {
    for (Label runner : function[join].predecessors) {
      for (; runner != dominators.parent(join); runner = dominators.parent(runner)) {
        if (!frontiers[runner].empty() && frontiers[runner].back() == join) break;
        frontiers[runner].push_back(join);
      }
    }
  }
  return frontiers;
}

class Restorer {
 public:
  explicit Restorer(Function& function)
      : function_(function),
        dominators_(function),
        variables_(function.values.size()),
        new_phis_(function.blocks.size()),
        edges_to_phis_(function.blocks.size()) {}

  void run() {
    find_assignments();
    place_phis();
    find_edges_to_phis();
    for (const ValueId parameter : function_.parameters) assign(parameter, parameter, entry);
    for (const Label label : dominators_.preorder()) rename(label);
    keep_used_phis();
    remove_erased(function_);
  }

 private:
  struct Variable {
    Label last_block;         ///< the last block seen to assign it
    std::uint32_t count = 0;  ///< of assignments
    bool crosses_blocks = false;
    ValueId current;
  };
  struct NewPhi {
    ValueId variable, result;
    ir::Values operands;
  };
  struct Undo {
    Label block;
    ValueId variable, previous;
  };

  void find_assignments() {
    const auto note = [&](ValueId variable, Label label) {
      ++variables_[variable].count;
      variables_[variable].last_block = label;
      assignments_.emplace_back(variable, label);
    };
    for (const ValueId parameter : function_.parameters) note(parameter, entry);
    for (const Label label : function_.labels()) {
      const Block& block = function_[label];
      const auto use = [&](const ir::Values& operands) {
        for (const ValueId operand : operands)
          variables_[operand].crosses_blocks |= variables_[operand].last_block != label;
      };
      if (block.caught) note(block.caught, label);
      for (const ir::Instruction& phi : block.phis) {
        for (const ValueId operand : phi.operands) variables_[operand].crosses_blocks = true;
        for (const ValueId result : phi.results) note(result, label);
      }
      for (const ir::Instruction& instruction : block.body) {
        use(instruction.operands);
        for (const ValueId result : instruction.results) note(result, label);
      }
      use(block.exit.operands);
    }
  }

  void place_phis() {
    std::erase_if(assignments_, [&](const auto& assignment) {
      const Variable& variable = variables_[assignment.first];
      return variable.count == 1 || !variable.crosses_blocks;
    });
    if (assignments_.empty()) return;
    std::ranges::sort(assignments_);
    const auto frontiers = dominance_frontiers(function_, dominators_);
    std::vector<Label> pending;
    for (const auto& [variable, label] : assignments_) {
      for (pending = {label}; !pending.empty();) {
        const Label assigning = pending.back();
        pending.pop_back();
        for (const Label join : frontiers[assigning]) {
          std::vector<NewPhi>& phis = new_phis_[join];
          if (!phis.empty() && phis.back().variable == variable) continue;
          phis.push_back({variable, fresh(variable), ir::Values(function_[join].predecessors.size())});
          pending.push_back(join);
        }
      }
    }
  }

  ValueId fresh(ValueId variable) {
    return function_.values.variable(function_.values.type(variable), function_.values.name(variable));
  }

  void assign(ValueId variable, ValueId value, Label label) {
    if (variables_[variable].count > 1) undo_.push_back({label, variable, variables_[variable].current});
    variables_[variable].current = value;
  }

  void define(ValueId& result, Label label) {
    const ValueId variable = result;
    if (variables_[variable].count > 1) result = fresh(variable);
    assign(variable, result, label);
  }

  ValueId current(ValueId value) {
    if (function_.values.is_constant(value)) return value;
    const ValueId known = variables_[value].current;
    return known ? known : function_.values.constant(ir::Constant::zero(function_.values.type(value)));
  }

  ValueId read(ValueId value) {
    value = current(value);
    used_.insert(value);
    return value;
  }

  void rename(Label label) {
    for (; !undo_.empty() && !dominators_.dominates(undo_.back().block, label); undo_.pop_back())
      variables_[undo_.back().variable].current = undo_.back().previous;

    Block& block = function_[label];
    for (const NewPhi& phi : new_phis_[label]) assign(phi.variable, phi.result, label);
    if (block.caught) define(block.caught, label);
    for (ir::Instruction& phi : block.phis)
      for (ValueId& result : phi.results) define(result, label);
    for (ir::Instruction& instruction : block.body) {
      if (instruction.opcode == ir::Opcode::Mov && !is_erased(instruction)) {
        assign(instruction.result(), current(instruction.operands[0]), label);
        erase(instruction);
      }
      for (ValueId& operand : instruction.operands) operand = read(operand);
      for (ValueId& result : instruction.results) define(result, label);
    }
    for (ValueId& operand : block.exit.operands) operand = read(operand);
    for (const auto& [target, index] : edges_to_phis_[label]) fill_phis(target, index);
  }

  void find_edges_to_phis() {
    for (const Label to : function_.labels()) {
      if (function_[to].phis.empty() && new_phis_[to].empty()) continue;
      for (std::size_t index = 0; index < function_[to].predecessors.size(); ++index)
        edges_to_phis_[function_[to].predecessors[index]].emplace_back(to, index);
    }
  }

  void fill_phis(Label to, std::size_t index) {
    for (ir::Instruction& phi : function_[to].phis)
      if (!is_erased(phi)) phi.operands[index] = read(phi.operands[index]);
    for (NewPhi& phi : new_phis_[to]) phi.operands[index] = current(phi.variable);
  }

  void keep_used_phis() {
    IdVector<ValueId, const NewPhi*> by_result(function_.values.size());
    std::vector<const NewPhi*> pending;
    for (const auto& phis : new_phis_) {
      for (const NewPhi& phi : phis) {
        by_result[phi.result] = &phi;
        if (used_.contains(phi.result)) pending.push_back(&phi);
      }
    }
    while (!pending.empty()) {
      const NewPhi* phi = pending.back();
      pending.pop_back();
      for (const ValueId operand : phi->operands)
        if (by_result[operand] && used_.insert(operand)) pending.push_back(by_result[operand]);
    }
    for (const Label label : function_.labels())
      for (NewPhi& phi : new_phis_[label])
        if (used_.contains(phi.result))
          function_[label].phis.push_back({ir::Opcode::Phi, {phi.result}, std::move(phi.operands)});
  }

  Function& function_;
  const Dominators dominators_;
  IdVector<ValueId, Variable> variables_;
  std::vector<std::pair<ValueId, Label>> assignments_;
  IdVector<Label, std::vector<NewPhi>> new_phis_;
  /// For each block, its successors that have Phis, and which of their operands are its own.
  IdVector<Label, boost::container::small_vector<std::pair<Label, std::uint32_t>, 1>> edges_to_phis_;
  std::vector<Undo> undo_;
  IdSet<ValueId> used_;
};

}  // namespace

void restore_ssa(Function& function) {
  renumber(function);
  Restorer(function).run();
}

}  // namespace mincc::blocks
