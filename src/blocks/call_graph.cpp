#include "blocks/call_graph.hpp"

#include <algorithm>
#include <boost/variant/get.hpp>

#include "support/components.hpp"

namespace mincc::blocks {
namespace {

using ir::SymbolId;

SymbolId symbol_of(const Function& function, ir::ValueId value) {
  const auto constant = function.values.as_constant(value);
  return constant ? constant->symbol : SymbolId();
}

template <class Visit>
void for_each_symbol_in_fields(const ir::Symbol& symbol, Visit visit) {
  if (const auto* tuple = boost::get<ir::StaticTuple>(&symbol.contents))
    for (const ir::Constant& field : tuple->fields)
      if (field.symbol) visit(field.symbol);
}

}  // namespace

SymbolId direct_callee(const Function& caller, const ir::Instruction& instruction) {
  return instruction.opcode == ir::Opcode::ApplyDir ? symbol_of(caller, instruction.operands[0]) : SymbolId();
}

IdSet<SymbolId> used_symbols(const Program& program) {
  return used_symbols(program, {program.main, program.uncaught});
}

IdSet<SymbolId> used_symbols(const Program& program, const std::vector<SymbolId>& roots) {
  IdVector<SymbolId, const Function*> code(program.symbols.size());
  for (const Function& function : program.functions) code[function.symbol] = &function;

  IdSet<SymbolId> used(program.symbols.size());
  std::vector<SymbolId> pending;
  const auto use = [&](SymbolId symbol) {
    if (symbol && used.insert(symbol)) pending.push_back(symbol);
  };
  std::ranges::for_each(roots, use);
  while (!pending.empty()) {
    const SymbolId symbol = pending.back();
    pending.pop_back();
    for_each_symbol_in_fields(program.symbols[symbol], use);
    if (const Function* function = code[symbol])
      for (const Block& block : function->blocks)
        for_each_operand(block, [&](ir::ValueId operand) { use(symbol_of(*function, operand)); });
  }
  return used;
}

CallGraph::CallGraph(const Program& program) : nodes_(program.symbols.size()) {
  const IdSet<SymbolId> used = used_symbols(program);
  for (const SymbolId root : {program.main, program.uncaught})
    if (root) nodes_[root].escapes = true;
  for (const SymbolId symbol : program.symbols.ids())
    if (used.contains(symbol))
      for_each_symbol_in_fields(program.symbols[symbol],
                                [&](SymbolId field) { nodes_[field].escapes = true; });

  std::vector<SymbolId> functions;
  for (std::size_t position = 0; position < program.functions.size(); ++position) {
    const Function& function = program.functions[position];
    nodes_[function.symbol].position = position;
    if (!used.contains(function.symbol)) continue;
    functions.push_back(function.symbol);
    add_calls(function);
  }
  find_components(functions);
}

void CallGraph::add_calls(const Function& function) {
  for (const Block& block : function.blocks) {
    std::vector<const ir::ValueId*> callee_operands;
    for (const ir::Instruction& instruction : block.body) {
      if (const SymbolId callee = direct_callee(function, instruction)) {
        nodes_[function.symbol].callees.push_back(callee);
        ++nodes_[callee].call_sites;
        callee_operands.push_back(&instruction.operands[0]);
      }
    }
    auto next_callee = callee_operands.begin();
    for_each_operand(block, [&](const ir::ValueId& operand) {
      if (next_callee != callee_operands.end() && *next_callee == &operand)
        ++next_callee;
      else if (const SymbolId symbol = symbol_of(function, operand))
        nodes_[symbol].escapes = true;
    });
  }
}

void CallGraph::find_components(const std::vector<SymbolId>& functions) {
  const auto callees = [&](SymbolId function) -> const std::vector<SymbolId>& {
    return nodes_[function].callees;
  };
  components_ = mincc::find_components(functions, nodes_.size(), callees);
  for (std::size_t index = 0; index < components_.size(); ++index) {
    for (const SymbolId member : components_[index]) {
      Node& node = nodes_[member];
      node.component = index;
      node.is_recursive = components_[index].size() > 1 || std::ranges::count(node.callees, member) != 0;
    }
  }
}

}  // namespace mincc::blocks
