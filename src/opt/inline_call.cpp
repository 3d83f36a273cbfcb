#include "opt/inline_call.hpp"

#include <utility>

namespace mincc::opt {
namespace {

class Inliner {
 public:
  Inliner(Function& caller, const Function& callee, const Context& context)
      : caller_(caller), callee_(callee), context_(context), values_(callee.values.size()) {}

  void run(Label label, std::size_t position) {
    const Instruction call = caller_[label].body[position];
    detach_call(label, position, call);
    for (std::size_t index = 0; index < callee_.parameters.size(); ++index)
      values_[callee_.parameters[index]] = call.operands[index + 1];

    const std::size_t first = caller_.blocks.size();
    for (const Block& block : callee_.blocks) caller_.blocks.add(copy(block, first));
    blocks::set_exit(caller_, label, Exit::jump(Label(first)));
    if (!continuation_) return;
    for (std::size_t index = first; index < first + callee_.blocks.size(); ++index) {
      return_to_caller(Label(index));
      if (handler_) raise_to_handler(Label(index));
    }
  }

 private:
  /// Ends the block before the call, and gives the blocks that followed Phis for what the call defined.
  void detach_call(Label label, std::size_t position, const Instruction& call) {
    const Block& block = caller_[label];
    if (!block.ends_in_call() || position + 1 < block.body.size()) {
      continuation_ = blocks::split_block(caller_, label, position + 1);
    } else if (block.exit.kind == ExitKind::Invoke) {
      continuation_ = block.exit.targets[0];
      handler_ = block.exit.targets[1];
      caller_[continuation_].predecessors.clear();
      caller_[handler_].predecessors.clear();
      caller_[handler_].phis.push_back({Opcode::Phi, {std::exchange(caller_[handler_].caught, {})}});
    }
    caller_[label].body.pop_back();
    for (const ValueId result : call.results) caller_[continuation_].phis.push_back({Opcode::Phi, {result}});
  }

  void translate(ValueId& value) {
    ValueId& known = values_[value];
    if (!known) {
      const auto constant = callee_.values.as_constant(value);
      known = constant ? caller_.values.constant(*constant)
                       : caller_.values.variable(callee_.values.type(value), callee_.values.name(value));
    }
    value = known;
  }

  Block copy(Block block, std::size_t first_label) {
    blocks::for_each_definition(block, [&](ValueId& value) { translate(value); });
    blocks::for_each_operand(block, [&](ValueId& value) { translate(value); });
    for (Labels* labels : {&block.predecessors, &block.exit.targets})
      for (Label& label : *labels) label = Label(first_label + label.index);
    return block;
  }

  void jump(Label from, Label to, const ir::Values& arguments) {
    blocks::add_predecessor(caller_[to], from, arguments);
    caller_[from].exit = Exit::jump(to);
  }

  void return_to_caller(Label label) {
    Block& block = caller_[label];
    if (block.exit.kind == ExitKind::Ret) return jump(label, continuation_, block.exit.operands);
    if (block.exit.kind != ExitKind::TailCall) return;
    for (const Type type : callee_.results)
      block.body.back().results.push_back(caller_.values.variable(type));
    jump(label, continuation_, block.body.back().results);
  }

  /// Under a handler, whatever raised to the callee's caller branches to the handler instead.
  void raise_to_handler(Label label) {
    if (caller_[label].exit.kind == ExitKind::Raise) jump(label, handler_, caller_[label].exit.operands);
    for (std::size_t index = caller_[label].body.size() - caller_[label].ends_in_call(); index-- > 0;) {
      if (!context_.behaviour(caller_, caller_[label].body[index]).raises) continue;
      const Label passed = blocks::split_block(caller_, label, index + 1);
      const Label failed = blocks::add_block(caller_);
      const Instruction raiser = caller_[label].body.back();
      Exit exit{.kind = ExitKind::Invoke, .targets = {passed, failed}};
      if (raiser.opcode == Opcode::Check) {
        caller_[label].body.pop_back();
        exit = Exit::branch(raiser.condition, raiser.operands[0], raiser.operands[1], passed, failed);
        jump(failed, handler_, {raiser.operands[2]});
      } else {
        caller_[failed].caught = caller_.values.variable(Type::Ptr);
        jump(failed, handler_, {caller_[failed].caught});
      }
      exit.location = raiser.location;
      blocks::set_exit(caller_, label, std::move(exit));
    }
  }

  Function& caller_;
  const Function& callee_;
  const Context& context_;
  IdVector<ValueId, ValueId> values_;
  Label continuation_;  ///< none for a tail call
  Label handler_;       ///< only for an Invoke
};

}  // namespace

void inline_call(Function& caller, Label label, std::size_t position, const Function& callee,
                 const Context& context) {
  Inliner(caller, callee, context).run(label, position);
}

}  // namespace mincc::opt
