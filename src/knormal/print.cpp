#include "knormal/print.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ir/print.hpp"
#include "knormal/walk.hpp"

namespace mincc::knormal {
namespace {

/// Deeper nests are printed at this depth, or the text would be quadratic in the program's size.
constexpr std::size_t deepest_indentation = 40;

IdSet<ir::SymbolId> mentioned_symbols(const Program& program) {
  IdSet<ir::SymbolId> mentioned;
  std::vector<ir::SymbolId> pending;
  const auto mention = [&](const ir::Constant& constant) {
    if (constant.symbol && mentioned.insert(constant.symbol)) pending.push_back(constant.symbol);
  };
  const auto read = [&](ir::ValueId value) {
    mention(program.values.as_constant(value).value_or(ir::Constant{}));
  };
  const auto scan = [&](const Body& body) {
    for (const Statement& statement : body.statements) for_each_operand(statement, read);
    for_each_exit_operand(body.exit, read);
  };
  for_each_nested_body(program, program.main, scan);
  for (const FunctionId function : program.definitions)
    for_each_nested_body(program, program.functions[function].body, scan);
  while (!pending.empty()) {
    const auto* tuple = boost::get<ir::StaticTuple>(&program.symbols[pending.back()].contents);
    pending.pop_back();
    if (tuple) std::ranges::for_each(tuple->fields, mention);
  }
  return mentioned;
}

class TreePrinter {
 public:
  explicit TreePrinter(const Program& program)
      : program_(program), symbols_(ir::name_symbols(program.symbols)), text_(program.values, symbols_) {}

  Listing run() && {
    const IdSet<ir::SymbolId> mentioned = mentioned_symbols(program_);
    for (const ir::SymbolId symbol : program_.symbols.ids()) {
      if (mentioned.contains(symbol) && !boost::get<ir::Code>(&program_.symbols[symbol].contents))
        line(ir::symbol_text(symbol, program_.symbols, symbols_));
    }
    for (const FunctionId id : program_.definitions) {
      const Function& function = program_.functions[id];
      listing_.begin_section(symbols_[function.symbol]);
      print("function @" + symbols_[function.symbol], function);
    }
    listing_.begin_section("main");
    nested("main", program_.main);
    return std::move(listing_);
  }

 private:
  void line(std::string_view text, Location location = {}) {
    listing_.mark(location);
    listing_.text.append(2 * std::min(depth_, deepest_indentation), ' ').append(text) += '\n';
  }

  void nested(const std::string& heading, BodyId id, Location location = {}) {
    line(heading + ":", location);
    ++depth_;
    const Body& body = program_.bodies[id];
    for (const Statement& statement : body.statements) print(statement);
    print(body);
    --depth_;
  }

  void print(const std::string& title, const Function& function) {
    std::string heading = fmt::format("{}({})", title, text_.bindings(function.parameters));
    for (const ir::Type& type : function.results)
      heading.append(&type == &function.results.front() ? " -> " : ", ").append(ir::type_name(type));
    nested(heading, function.body, function.location);
  }

  void print(const LetRec& group) {
    for (const FunctionId id : group.functions) {
      const Function& function = program_.functions[id];
      const std::string name = text_.value(function.self);
      if (depth_ == 1) listing_.begin_section(name);
      print((id == group.functions.front() ? "let rec " : "and ") + name, function);
    }
    if (depth_ == 1) listing_.begin_section("main");
  }

  void print(const Switch& choice, const std::string& results) {
    line(results + "switch " + text_.value(choice.selector), choice.location);
    std::vector<std::vector<std::size_t>> keys(choice.bodies.size());
    for (std::size_t key = 0; key < choice.targets.size(); ++key) keys[choice.targets[key]].push_back(key);
    for (std::size_t index = 0; index < keys.size(); ++index)
      nested(fmt::format("case {}", fmt::join(keys[index], ", ")), choice.bodies[index]);
  }

  void print(const Statement& statement) {
    const std::string results =
        results_of(statement).empty() ? "" : text_.bindings(results_of(statement)) + " = ";
    match(
        statement,
        [&](const ir::Instruction& instruction) {
          line(results + text_.operation(instruction), instruction.location);
        },
        [&](const LetRec& group) { print(group); },
        [&](const If& branch) {
          nested(results + "if " + text_.comparison(branch.condition, branch.left, branch.right),
                 branch.then_body, branch.location);
          if (!is_idle(program_.bodies[branch.else_body])) nested("else", branch.else_body);
        },
        [&](const Switch& choice) { print(choice, results); },
        [&](const Join& join) {
          nested(results + "join", join.body);
          for (const JoinPoint& point : join.points)
            nested(fmt::format("at {}({})", label(point.label), text_.bindings(point.parameters)),
                   point.body);
        },
        [&](const Try& attempt) {
          nested(results + "try", attempt.body);
          nested("with " + text_.bindings({attempt.exception}), attempt.handler);
        });
  }

  /// Prints the exit. An empty yield goes without saying after other statements.
  void print(const Body& body) {
    match(
        body.exit,
        [&](const Yield& yield) {
          if (!yield.values.empty())
            line("yield " + text_.values(yield.values));
          else if (body.statements.empty())
            line("yield");
        },
        [&](const Jump& jump) {
          line(fmt::format("jump {}({})", label(jump.label), text_.values(jump.arguments)));
        },
        [&](const Raise& raise) {
          line((raise.is_reraise ? "reraise " : "raise ") + text_.value(raise.exception), raise.location);
        },
        [&](const Unreachable&) { line("unreachable"); });
  }

  std::string label(LabelId id) {
    return fmt::format("L{}", labels_.try_emplace(id, labels_.size() + 1).first->second);
  }

  const Program& program_;
  const ir::SymbolNames symbols_;
  ir::Printer text_;
  std::unordered_map<LabelId, std::size_t> labels_;
  Listing listing_;
  std::size_t depth_ = 0;
};

}  // namespace

Listing print(const Program& program) { return TreePrinter(program).run(); }

}  // namespace mincc::knormal
