#include "blocks/print.hpp"

#include <fmt/format.h>

#include <boost/variant/get.hpp>
#include <map>

#include "blocks/call_graph.hpp"
#include "blocks/edit.hpp"

namespace mincc::blocks {
namespace {

void print_line(Listing& listing, Location location, const std::string& text) {
  listing.mark(location);
  listing.text += text + '\n';
}

}  // namespace

FunctionPrinter::FunctionPrinter(const Function& function, const ir::SymbolNames& symbols)
    : function_(function),
      symbols_(symbols),
      printer_(function.values, symbols),
      order_(reverse_postorder(function)),
      numbers_(function.blocks.size()) {
  for (std::size_t number = 0; number < order_.size(); ++number) numbers_[order_[number]] = number;
}

std::string FunctionPrinter::label_name(Label label) const { return fmt::format("b{}", numbers_[label]); }

void FunctionPrinter::print_header(Listing& listing) {
  std::string text =
      fmt::format("function @{}({})", symbols_[function_.symbol], printer_.bindings(function_.parameters));
  for (const ir::Type& type : function_.results)
    text += fmt::format("{} {}", &type == &function_.results.front() ? " ->" : ",", ir::type_name(type));
  if (function_.inlining == ir::Inlining::Always) text += " {inline}";
  if (function_.inlining == ir::Inlining::Never) text += " {noinline}";
  print_line(listing, function_.location, text);
}

void FunctionPrinter::print_block(Label label, Listing& listing) {
  const Block& block = function_[label];
  const std::string caught = block.caught ? "(" + printer_.bindings({block.caught}) + ")" : "";
  print_line(listing, {}, label_name(label) + caught + (block.is_cold ? " {cold}:" : ":"));
  for (const ir::Instruction& phi : block.phis)
    print_line(listing, phi.location, "  " + phi_text(block, phi));
  for (std::size_t index = 0; index + block.ends_in_call() < block.body.size(); ++index)
    print_line(listing, block.body[index].location, "  " + printer_.instruction(block.body[index]));
  print_line(listing, block.ends_in_call() ? block.body.back().location : block.exit.location,
             "  " + exit_text(block));
}

std::string FunctionPrinter::phi_text(const Block& block, const ir::Instruction& phi) {
  std::map<std::size_t, std::size_t> by_number;
  for (std::size_t index = 0; index < block.predecessors.size(); ++index)
    by_number[numbers_[block.predecessors[index]]] = index;
  std::string text = printer_.bindings(phi.results) + " = Phi";
  for (const auto& [number, index] : by_number)
    text += fmt::format("{} {}: {}", number == by_number.begin()->first ? "" : ",",
                        label_name(block.predecessors[index]), printer_.value(phi.operands[index]));
  return text;
}

std::string FunctionPrinter::exit_text(const Block& block) {
  const Exit& exit = block.exit;
  const auto target = [&](std::size_t index) { return label_name(exit.targets[index]); };
  switch (exit.kind) {
    case ExitKind::Unreachable: return "Unreachable";
    case ExitKind::Jump: return "Jump " + target(0);
    case ExitKind::If:
      return fmt::format("If {} then {} else {}",
                         printer_.comparison(exit.condition, exit.operands[0], exit.operands[1]), target(0),
                         target(1));
    case ExitKind::Switch: {
      std::vector<std::string> cases;
      for (const std::uint32_t index : exit.cases) cases.push_back(target(index));
      return fmt::format("Switch {} [{}]", printer_.values(exit.operands), fmt::join(cases, ", "));
    }
    case ExitKind::Ret: return exit.operands.empty() ? "Ret" : "Ret " + printer_.values(exit.operands);
    case ExitKind::Raise: return (exit.reraise ? "Reraise " : "Raise ") + printer_.values(exit.operands);
    case ExitKind::TailCall: return "TailCall " + printer_.instruction(block.body.back());
    case ExitKind::Invoke:
      return fmt::format("Invoke {} then {} catch {}", printer_.instruction(block.body.back()), target(0),
                         target(1));
  }
  return {};
}

ir::SymbolNames printed_symbol_names(const Program& program) {
  std::vector<ir::SymbolId> roots;
  for (const Function& function : program.functions) roots.push_back(function.symbol);
  const IdSet<ir::SymbolId> used = used_symbols(program, roots);

  // Named in the order of the text, since that is the order in which they are read back.
  ir::SymbolNames names(program.symbols.size());
  ir::UniqueNames unique;
  for (const ir::SymbolId symbol : program.symbols.ids())
    if (used.contains(symbol) && !boost::get<ir::Code>(&program.symbols[symbol].contents))
      names[symbol] = unique.fresh(program.symbols[symbol].name.text(), "data");
  for (const ir::SymbolId symbol : roots)
    names[symbol] = unique.fresh(program.symbols[symbol].name.text(), "fun");
  return names;
}

Listing print(const Program& program) {
  const ir::SymbolNames names = printed_symbol_names(program);
  Listing listing{fmt::format("mincc blocks {}\n", text_version)};
  if (program.main) listing.text += fmt::format("main @{}\n", names[program.main]);
  if (program.uncaught) listing.text += fmt::format("uncaught @{}\n", names[program.uncaught]);
  for (const ir::SymbolId symbol : program.symbols.ids()) {
    if (names[symbol].empty()) continue;
    if (const std::string text = ir::symbol_text(symbol, program.symbols, names); !text.empty())
      print_line(listing, {}, text);
  }
  for (const Function& function : program.functions) {
    listing.text += '\n';
    listing.begin_section(names[function.symbol]);
    FunctionPrinter printer(function, names);
    printer.print_header(listing);
    for (const Label label : printer.order()) printer.print_block(label, listing);
  }
  return listing;
}

}  // namespace mincc::blocks
