// Random machine code in SSA form, over any graph, for property tests of the register allocator.
#pragma once

#include <random>

#include "blocks/dominators.hpp"
#include "blocks/edit.hpp"
#include "machine/code.hpp"

namespace mincc::machine {

/// Six registers of each bank.
inline Registers few_registers() { return {.allocatable = {{{0, 1, 2, 3, 4, 5}, {32, 33, 34, 35, 36, 37}}}}; }

class RandomCode {
 public:
  explicit RandomCode(unsigned seed) : random_(seed) {
    make_graph(2 + below(12));
    code.blocks = IdVector<Label, Block>(function.blocks.size());
    const blocks::Dominators dominators(function);
    IdVector<Label, std::vector<ValueId>> in_scope(function.blocks.size());
    for (const Label label : function.labels()) {
      scope_ = label == blocks::entry ? std::vector<ValueId>() : in_scope[dominators.parent(label)];
      fill_block(label);
      in_scope[label] = scope_;
    }
    for (blocks::Block& block : function.blocks) {
      for (const Label predecessor : block.predecessors) {
        scope_ = in_scope[predecessor];
        for (ir::Instruction& phi : block.phis)
          phi.operands.push_back(pick(function.values.type(phi.result())));
      }
    }
  }

  blocks::Function function;
  Code code{function};

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  ir::Type any_type() { return std::array{ir::Type::Word, ir::Type::Ptr, ir::Type::Float}[below(3)]; }

  /// A chain, with extra edges that lead anywhere, so that some cycles are not loops.
  void make_graph(std::size_t size) {
    for (std::size_t index = 0; index < size; ++index) blocks::add_block(function);
    for (std::size_t index = 0; index + 1 < size; ++index) {
      const Label next(index + 1), other(1 + below(size - 1));
      blocks::set_exit(
          function, Label(index),
          next == other ? blocks::Exit::jump(next) : blocks::Exit{blocks::ExitKind::If, {}, {next, other}});
    }
    function[Label(size - 1)].exit.kind = blocks::ExitKind::Ret;
    blocks::renumber(function);
    blocks::split_critical_edges(function);
  }

  ValueId define(ir::Type type) { return scope_.emplace_back(function.values.variable(type)); }

  ValueId pick(ir::Type type) {
    for (int attempt = 0; attempt < 8 && !scope_.empty(); ++attempt)
      if (const ValueId value = scope_[below(scope_.size())]; function.values.type(value) == type)
        return value;
    return function.values.constant(ir::Constant::zero(type));
  }

  Instruction arithmetic() {
    const ir::Type type = any_type();
    const ValueId left = pick(type), right = pick(type);
    const bool is_tied = below(2) == 0;
    Instruction instruction{.commutes = is_tied && below(2) == 0, .may_untie = is_tied && below(2) == 0};
    instruction.operands.push_back({left, is_tied ? Role::UseTied : Role::Use});
    if (right != left) instruction.operands.push_back({right, below(2) == 0 ? Role::Use : Role::UseAnywhere});
    instruction.operands.push_back(
        {define(type), is_tied || below(2) == 0 ? Role::Define : Role::DefineEarly});
    return instruction;
  }

  Instruction call() {
    Instruction instruction{.kind = Kind::Call, .collects = below(2) == 0, .has_site = true};
    instruction.clobbers = {below(2) == 0 ? RegisterSet::all().bits : random_()};
    for (Register reg = 0, count = below(5); reg < count; ++reg)
      instruction.operands.push_back({pick(below(2) == 0 ? ir::Type::Word : ir::Type::Ptr), Role::Use, reg});
    instruction.operands.push_back({define(ir::Type::Ptr), Role::Define, 0});
    return instruction;
  }

  void fill_block(Label label) {
    for (std::size_t count = function[label].predecessors.size() > 1 ? below(9) : 0; count > 0; --count) {
      const ValueId result = define(any_type());
      function[label].phis.push_back({.opcode = ir::Opcode::Phi, .results = {result}});
      code[label].phis.push_back({result, Role::Define});
    }
    std::vector<Instruction>& instructions = code[label].instructions;
    for (std::size_t count = below(10); count > 0; --count) {
      const std::size_t kind = below(10);
      instructions.push_back(kind == 0   ? call()
                             : kind == 1 ? Instruction{.kind = Kind::Reserve, .has_site = true}
                                         : arithmetic());
    }
    if (function[label].exit.kind == blocks::ExitKind::Ret)
      instructions.push_back({.kind = Kind::Return, .operands = {{pick(ir::Type::Word), Role::Use, 0}}});
  }

  std::mt19937_64 random_;
  std::vector<ValueId> scope_;
};

}  // namespace mincc::machine
