#include "blocks/text/read_function.hpp"

#include <algorithm>
#include <map>

#include "blocks/edit.hpp"

namespace mincc::blocks {
namespace {

using ir::Opcode;
using ir::ValueId;

class FunctionReader {
 public:
  FunctionReader(Scanner& scanner, const SymbolScope& symbols) : scanner_(scanner), symbols_(symbols) {}

  Function read() {
    read_header();
    if (!scanner_.at_label()) scanner_.fail_expecting("a label, such as `start:`");
    while (scanner_.at_label()) read_block();
    labels_.require_all_defined("block");
    variables_.require_all_defined("variable");
    for (const PendingPhi& phi : phis_) complete(phi);
    definitions_.apply(function_);
    renumber(function_);
    return std::move(function_);
  }

 private:
  /// A Phi, whose operands can be put in order only when all the predecessors are known.
  struct PendingPhi {
    Label block;
    ir::Instruction instruction;
    std::multimap<Label, ValueId> operands;
  };

  template <class Enum>
  Enum read_named(int count, std::string_view (*name_of)(Enum), std::string_view what) {
    const std::string word = scanner_.peek_word();
    for (int index = 0; index < count; ++index)
      if (name_of(Enum(index)) == word && scanner_.word()) return Enum(index);
    scanner_.fail_expecting(what);
  }
  ir::Type read_type() { return read_named(4, ir::type_name, "a type: Int, Word, Float or Ptr"); }
  ir::Condition read_condition() {
    return read_named(ir::condition_count, ir::condition_name, "a condition, such as `Less`");
  }

  Label read_label() {
    return labels_.use(scanner_.expect_name("a label"), [&] { return add_block(function_); });
  }

  /// A name stands for a placeholder, because it may be used before its type is known.
  auto placeholder() {
    return [this] { return function_.values.variable(ir::Type::Int); };
  }

  ValueId read_value() {
    if (const auto constant = symbols_.read_constant(scanner_)) return function_.values.constant(*constant);
    return variables_.use(scanner_.expect_name("a value"), placeholder());
  }

  void read_values(ir::Values& values) {
    if (!scanner_.at_line_end()) read_list(scanner_, [&] { values.push_back(read_value()); });
  }

  ValueId read_binding() {
    const Scanner::Word name = scanner_.expect_name("a variable");
    if (name.text == "null" || name.text == "inf")
      throw CompileError(name.location, "`" + name.text + "` is a constant, and cannot name a variable");
    scanner_.expect(":");
    const ValueId variable = function_.values.variable(read_type(), Name(name.text));
    definitions_.replace(variables_.define(name, placeholder()), variable);
    return variable;
  }

  void read_header() {
    const Location start = scanner_.here();
    function_.symbol = symbols_.read(scanner_);
    function_.location = scanner_.since(start);
    read_parenthesised(scanner_, [&] { function_.parameters.push_back(read_binding()); });
    if (scanner_.accept("->")) read_list(scanner_, [&] { function_.results.push_back(read_type()); });
    if (scanner_.accept("{")) {
      const bool always = scanner_.accept_word("inline");
      if (!always && !scanner_.accept_word("noinline")) scanner_.fail_expecting("`inline` or `noinline`");
      function_.inlining = always ? ir::Inlining::Always : ir::Inlining::Never;
      scanner_.expect("}");
    }
    scanner_.end_line();
  }

  void read_block() {
    const Label label = labels_.define(scanner_.expect_name("a label"), [&] { return add_block(function_); });
    if (scanner_.accept("(")) {
      function_[label].caught = read_binding();
      scanner_.expect(")");
    }
    if (scanner_.accept("{")) {
      scanner_.expect_word("cold");
      scanner_.expect("}");
      function_[label].is_cold = true;
    }
    scanner_.expect(":");
    for (bool has_exit = false; !has_exit;) {
      scanner_.end_line();
      if (scanner_.at_label() || scanner_.at_file_end())
        scanner_.fail_expecting("an exit, such as Jump or Ret, to end the block");
      has_exit = read_exit(label);
      if (!has_exit) read_instruction(label);
    }
    scanner_.end_line();
  }

  void read_instruction(Label label) {
    const Location start = scanner_.here();
    ir::Instruction instruction;
    if (const std::string word = scanner_.peek_word(); !word.empty() && (word[0] < 'A' || word[0] > 'Z')) {
      read_list(scanner_, [&] { instruction.results.push_back(read_binding()); });
      scanner_.expect("=");
    }
    instruction.opcode = read_named(ir::opcode_count, ir::opcode_name, "an opcode, such as `Add`");
    if (instruction.opcode == Opcode::Phi) return read_phi(label, std::move(instruction), start);
    read_operands(instruction);
    instruction.location = scanner_.since(start);
    function_[label].body.push_back(std::move(instruction));
  }

  void read_phi(Label label, ir::Instruction instruction, Location start) {
    PendingPhi phi{label, std::move(instruction)};
    read_list(scanner_, [&] {
      const Label predecessor = read_label();
      scanner_.expect(":");
      phi.operands.emplace(predecessor, read_value());
    });
    phi.instruction.location = scanner_.since(start);
    if (!function_[label].body.empty())
      throw CompileError(phi.instruction.location, "a Phi must come first in its block");
    phis_.push_back(std::move(phi));
  }

  void complete(PendingPhi phi) {
    Block& block = function_[phi.block];
    for (const Label predecessor : block.predecessors)
      if (const auto found = phi.operands.find(predecessor); found != phi.operands.end())
        phi.instruction.operands.push_back(found->second);
    if (phi.instruction.operands.size() != block.predecessors.size() ||
        phi.operands.size() != block.predecessors.size())
      throw CompileError(phi.instruction.location, "a Phi must name each block that leads here, once");
    block.phis.push_back(std::move(phi.instruction));
  }

  void read_operands(ir::Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    if (ir::has_address(opcode)) return read_access(instruction);
    if (ir::is_call(opcode)) return read_call(instruction);
    if (ir::has_condition(opcode)) instruction.condition = read_condition();
    if (ir::has_shape(opcode)) {
      const Attributes found =
          read_attributes(scanner_, {"tag", "mutable", "open", "bytes", "pointers", "class"});
      instruction.shape = found.shape;
      instruction.access.alias = found.alias;
    }
    read_values(instruction.operands);
  }

  /// `[base + index*scale + offset] {class n}`, after the value if it is a store.
  void read_access(ir::Instruction& instruction) {
    ir::Access& access = instruction.access;
    if (instruction.opcode == Opcode::St || instruction.opcode == Opcode::BSt) {
      instruction.operands.push_back(read_value());
      scanner_.expect(",");
    }
    scanner_.expect("[");
    instruction.operands.push_back(read_value());
    if (at_index() && scanner_.accept("+")) {
      instruction.operands.push_back(read_value());
      scanner_.expect("*");
      access.scale = scanner_.expect_number("a scale", INT32_MAX);
    }
    if (scanner_.accept("+"))
      access.offset = scanner_.expect_number("an offset", INT32_MAX);
    else if (scanner_.accept("-"))
      access.offset = -scanner_.expect_number("an offset", -std::int64_t{INT32_MIN});
    scanner_.expect("]");
    const Attributes found = read_attributes(scanner_, {"class", "length"});
    access.alias = found.alias;
    access.is_length = found.is_length;
  }

  bool at_index() const {
    Scanner ahead = scanner_;
    return ahead.accept("+") && (!ahead.literal() || ahead.at("*"));
  }

  void read_call(ir::Instruction& call) {
    if (call.opcode == Opcode::ApplyCls) call.access.alias = read_attributes(scanner_, {"class"}).alias;
    if (call.opcode == Opcode::ApplyC && !read_attributes(scanner_, {"pure"}).is_pure)
      call.access.alias = ir::AliasClass(1);
    call.operands.push_back(read_value());
    read_parenthesised(scanner_, [&] { call.operands.push_back(read_value()); });
  }

  /// Returns whether the line is an exit.
  bool read_exit(Label label) {
    static const std::map<std::string, ExitKind> kinds{{"Unreachable", ExitKind::Unreachable},
                                                       {"Jump", ExitKind::Jump},
                                                       {"If", ExitKind::If},
                                                       {"Switch", ExitKind::Switch},
                                                       {"Ret", ExitKind::Ret},
                                                       {"Raise", ExitKind::Raise},
                                                       {"Reraise", ExitKind::Raise},
                                                       {"TailCall", ExitKind::TailCall},
                                                       {"Invoke", ExitKind::Invoke}};
    const auto kind = kinds.find(scanner_.peek_word());
    if (kind == kinds.end()) return false;
    const Location start = scanner_.word()->location;
    Exit exit{.kind = kind->second, .reraise = kind->first == "Reraise"};
    read_exit_parts(label, exit);
    exit.location = scanner_.since(start);
    if (exit.targets.size() == 2 && exit.targets[0] == exit.targets[1])
      throw CompileError(exit.location, "the two targets must differ");
    set_exit(function_, label, std::move(exit));
    return true;
  }

  void read_exit_parts(Label label, Exit& exit) {
    const auto read_target_after = [&](std::string_view word) {
      scanner_.expect_word(word);
      exit.targets.push_back(read_label());
    };
    switch (exit.kind) {
      case ExitKind::Unreachable: return;
      case ExitKind::Jump: return exit.targets.push_back(read_label());
      case ExitKind::If:
        exit.condition = read_condition();
        exit.operands.push_back(read_value());
        scanner_.expect(",");
        exit.operands.push_back(read_value());
        read_target_after("then");
        return read_target_after("else");
      case ExitKind::Switch: return read_switch(exit);
      case ExitKind::Ret:
      case ExitKind::Raise: return read_values(exit.operands);
      case ExitKind::TailCall: return read_instruction(label);
      case ExitKind::Invoke:
        read_instruction(label);
        read_target_after("then");
        return read_target_after("catch");
    }
  }

  void read_switch(Exit& exit) {
    exit.operands.push_back(read_value());
    scanner_.expect("[");
    std::map<Label, std::uint32_t> positions;
    read_list(scanner_, [&] {
      const auto [place, is_new] = positions.try_emplace(read_label(), exit.targets.size());
      if (is_new) exit.targets.push_back(place->first);
      exit.cases.push_back(place->second);
    });
    scanner_.expect("]");
  }

  Scanner& scanner_;
  const SymbolScope& symbols_;
  Function function_;
  Scope<Label> labels_;
  Scope<ValueId> variables_;
  Substitution definitions_;
  std::vector<PendingPhi> phis_;
};

}  // namespace

Function read_function(Scanner& scanner, const SymbolScope& symbols) {
  return FunctionReader(scanner, symbols).read();
}

}  // namespace mincc::blocks
