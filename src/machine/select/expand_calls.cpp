// Passes the arguments and results that find no register through the overflow buffer. With two registers,
//     r, s, t = ApplyDir @f(a, b, c)     becomes     St c, [@buffer]
//                                                    r, s = ApplyDir @f(a, b)
//                                                    t = Ld [@buffer]
// The stores come just before the transfer and the loads just after, so the collector never needs the buffer.
#include <utility>

#include "machine/convention.hpp"
#include "machine/select/expand.hpp"

namespace mincc::machine {
namespace {

using enum ir::Opcode;
using Body = std::vector<ir::Instruction>;

class CallExpander {
 public:
  CallExpander(blocks::Function& function, const Registers& registers, OverflowBuffer& buffer)
      : function_(function), values_(function.values), registers_(registers), buffer_(buffer) {}

  void run() {
    receive(function_.parameters, prologues_[blocks::entry]);
    for (const Label label : function_.labels()) {
      blocks::Block& block = function_[label];
      const auto is_call = [](const ir::Instruction& instruction) { return ir::is_call(instruction.opcode); };
      if (!prologues_[label].empty() || std::ranges::any_of(block.body, is_call))
        expand_body(block, std::move(prologues_[label]));
      if (block.exit.kind == blocks::ExitKind::Ret) send(block.exit.operands, 0, block.body);
    }
  }

 private:
  void expand_body(blocks::Block& block, Body expanded) {
    expanded.reserve(expanded.size() + block.body.size());
    for (ir::Instruction& instruction : block.body) {
      Body after;
      if (instruction.opcode == ApplyC) {
        point_at_elements(instruction, expanded);
      } else if (ir::is_call(instruction.opcode)) {
        if (instruction.opcode == ApplyCls) instruction.operands.push_back(ValueId(instruction.operands[0]));
        send(instruction.operands, 1, expanded);
        const bool is_invoke =
            block.exit.kind == blocks::ExitKind::Invoke && &instruction == &block.body.back();
        receive(instruction.results, is_invoke ? prologues_[block.exit.targets[0]] : after);
      }
      expanded.push_back(std::move(instruction));
      std::ranges::move(after, std::back_inserter(expanded));
    }
    block.body = std::move(expanded);
  }

  /// Removes from `list` the values that get no register, and calls `transfer` on each with its address.
  template <class Transfer>
  void overflow(ir::Values& list, std::size_t first, Transfer transfer) {
    ArgumentRegisters registers(registers_.own_convention());
    std::size_t kept = first;
    ir::Access access{.alias = ir::AliasClass(1)};
    for (std::size_t index = first; index < list.size(); ++index) {
      if (registers.next(values_.type(list[index])) != no_register) {
        list[kept++] = list[index];
        continue;
      }
      transfer(list[index], values_.constant(ir::Constant::address(buffer_.symbol)), access);
      access.offset += ir::word_bytes;
    }
    list.resize(kept);
    buffer_.bytes = std::max(buffer_.bytes, access.offset);
  }

  void send(ir::Values& list, std::size_t first, Body& body) {
    overflow(list, first, [&](ValueId value, ValueId buffer, ir::Access access) {
      body.push_back({.opcode = St, .operands = {value, buffer}, .access = access});
    });
  }

  void receive(ir::Values& list, Body& body) {
    overflow(list, 0, [&](ValueId value, ValueId buffer, ir::Access access) {
      body.push_back({.opcode = Ld, .results = {value}, .operands = {buffer}, .access = access});
    });
  }

  void point_at_elements(ir::Instruction& call, Body& body) {
    for (ValueId& argument : std::span(call.operands.data() + 1, call.operands.size() - 1)) {
      if (values_.type(argument) != ir::Type::Ptr) continue;
      if (const auto address = values_.as_constant(argument)) {
        argument = values_.constant({ir::Type::Ptr, ir::elements_offset, address->symbol});
        continue;
      }
      const ValueId object = std::exchange(argument, values_.variable(ir::Type::Word));
      body.push_back({.opcode = Add,
                      .results = {argument},
                      .operands = {object, values_.constant(ir::Constant::word(ir::elements_offset))},
                      .location = call.location});
    }
  }

  blocks::Function& function_;
  ir::ValueTable& values_;
  const Registers& registers_;
  OverflowBuffer& buffer_;
  IdVector<Label, Body> prologues_{function_.blocks.size()};
};

}  // namespace

void expand_calls(blocks::Function& function, const Registers& registers, OverflowBuffer& buffer) {
  CallExpander(function, registers, buffer).run();
}

}  // namespace mincc::machine
