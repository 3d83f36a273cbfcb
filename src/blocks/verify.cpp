#include "blocks/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/variant/get.hpp>
#include <set>

#include "blocks/call_graph.hpp"
#include "blocks/dominators.hpp"
#include "support/diagnostic.hpp"

namespace mincc::blocks {
namespace {

using ir::Opcode;
using ir::Type;
using ir::ValueId;
using Functions = IdVector<ir::SymbolId, const Function*>;

ir::Types types_of(const Function& function, const ir::Values& values, std::size_t from = 0) {
  ir::Types types;
  for (std::size_t index = from; index < values.size(); ++index)
    types.push_back(function.values.type(values[index]));
  return types;
}

std::string types_text(const ir::Types& types) {
  std::vector<std::string_view> names;
  for (const Type type : types) names.push_back(ir::type_name(type));
  return fmt::format("({})", fmt::join(names, ", "));
}

class Verifier {
 public:
  Verifier(const Program& program, const Functions& functions, const Function& function)
      : program_(program), functions_(functions), function_(function), location_(function.location) {}

  void run() {
    require(!function_.blocks.empty(), "it has no blocks");
    require(function_[entry].predecessors.empty(), "nothing may jump to the first block");
    check_edges();
    for (const Label label : function_.labels()) check_block(label);
    check_definitions();
  }

 private:
  struct Place {
    Label block;
    std::size_t position = 0;  ///< 0 before the body, then from 1
  };

  [[noreturn]] void fail(std::string_view message) const {
    throw CompileError(location_,
                       fmt::format("in @{}: {}", program_.symbols[function_.symbol].name.text(), message));
  }
  void require(bool holds, std::string_view message) const {
    if (!holds) fail(message);
  }
  void require_types(const ir::Types& found, const ir::Types& expected, std::string_view what) const {
    if (found != expected)
      fail(fmt::format("{} should be {}, not {}", what, types_text(expected), types_text(found)));
  }
  void look_at(Location location) { location_ = location ? location : function_.location; }

  void check_edges() {
    IdVector<Label, Labels> sources(function_.blocks.size());
    for (const Label label : function_.labels()) {
      look_at(function_[label].exit.location);
      for (const Label target : function_[label].exit.targets) {
        require(target.index < sources.size(), "an edge leads to no block");
        require(sources[target].empty() || sources[target].back() != label,
                "two edges lead to the same block");
        sources[target].push_back(label);
      }
    }
    for (const Label label : function_.labels()) {
      Labels predecessors = function_[label].predecessors;
      std::sort(predecessors.begin(), predecessors.end());
      require(predecessors == sources[label], "a block's predecessors are not the blocks that lead to it");
      require(label == entry || (!predecessors.empty() && predecessors.front() < label),
              "the blocks are not all reachable and in reverse postorder");
    }
  }

  void check_block(Label label) {
    const Block& block = function_[label];
    for (const ir::Instruction& phi : block.phis) {
      look_at(phi.location);
      require(phi.opcode == Opcode::Phi && label != entry && phi.operands.size() == block.predecessors.size(),
              "a Phi needs one operand for each predecessor");
      check_instruction(phi, false);
    }
    for (const ir::Instruction& instruction : block.body) {
      look_at(instruction.location);
      require(instruction.opcode != Opcode::Phi, "a Phi must come first in its block");
      check_instruction(instruction,
                        block.exit.kind == ExitKind::TailCall && &instruction == &block.body.back());
    }
    look_at(block.exit.location);
    if (block.caught) {
      const Exit* source = block.predecessors.empty() ? nullptr : &function_[block.predecessors[0]].exit;
      require(source && source->kind == ExitKind::Invoke && source->targets.back() == label,
              "only the `catch` block of an Invoke binds an exception");
      require_types(types_of(function_, {block.caught}), {Type::Ptr}, "a caught exception");
    }
    check_exit(block);
  }

  void check_instruction(const ir::Instruction& instruction, bool is_tail_call) {
    const Opcode opcode = instruction.opcode;
    if (!ir::is_well_typed(instruction, function_.values))
      fail(fmt::format("this {} cannot make {} from {}", ir::opcode_name(opcode),
                       types_text(types_of(function_, instruction.results)),
                       types_text(types_of(function_, instruction.operands))));
    if (opcode == Opcode::ArrayAlloc || opcode == Opcode::ArrayCopy)
      require(is_valid_array_shape(instruction.shape),
              "an element is 0, 1 or a multiple of 8 bytes, with room for its pointers");
    if (opcode == Opcode::ApplyDir) check_direct_call(instruction, is_tail_call);
    if (opcode == Opcode::ApplyC) {
      const auto callee = function_.values.as_constant(instruction.operands[0]);
      require(callee && callee->symbol && boost::get<ir::Foreign>(&program_.symbols[callee->symbol].contents),
              "ApplyC needs a foreign function");
    }
  }

  void check_direct_call(const ir::Instruction& call, bool is_tail_call) {
    const ir::SymbolId symbol = direct_callee(function_, call);
    require(symbol && functions_[symbol], "ApplyDir needs a function of this program");
    const Function& callee = *functions_[symbol];
    require_types(types_of(function_, call.operands, 1), types_of(callee, callee.parameters),
                  "the arguments");
    require_types(is_tail_call ? function_.results : types_of(function_, call.results), callee.results,
                  "the results of the call");
  }

  void check_exit(const Block& block) {
    const Exit& exit = block.exit;
    const ir::Types types = types_of(function_, exit.operands);
    const auto require_shape = [&](std::size_t operands, std::size_t targets) {
      require(types.size() == operands && exit.targets.size() == targets,
              "an exit has too many or too few parts");
    };
    switch (exit.kind) {
      case ExitKind::Unreachable: return require_shape(0, 0);
      case ExitKind::Jump: return require_shape(0, 1);
      case ExitKind::If:
        require_shape(2, 2);
        if (!ir::is_well_typed(exit.condition, types[0], types[1]))
          fail(fmt::format("{} cannot compare {}", ir::condition_name(exit.condition), types_text(types)));
        return;
      case ExitKind::Switch: {
        require(types.size() == 1 && (types[0] == Type::Int || types[0] == Type::Word),
                "a Switch needs an integer");
        const std::set<std::uint32_t> cases(exit.cases.begin(), exit.cases.end());
        return require(
            !cases.empty() && cases.size() == exit.targets.size() && *cases.rbegin() < cases.size(),
            "the cases of a Switch must cover its targets");
      }
      case ExitKind::Ret:
        require_types(types, function_.results, "what is returned");
        return require_shape(types.size(), 0);
      case ExitKind::Raise: require_types(types, {Type::Ptr}, "what is raised"); return require_shape(1, 0);
      case ExitKind::TailCall:
        require_shape(0, 0);
        return require(final_call(block).results.empty(), "a TailCall binds no results");
      case ExitKind::Invoke: require_shape(0, 2); return check_invoke(block);
    }
  }

  const ir::Instruction& final_call(const Block& block) const {
    require(!block.body.empty() && (block.body.back().opcode == Opcode::ApplyDir ||
                                    block.body.back().opcode == Opcode::ApplyCls),
            "a TailCall or an Invoke needs an ApplyDir or an ApplyCls");
    return block.body.back();
  }

  void check_invoke(const Block& block) const {
    final_call(block);
    for (const Label target : block.exit.targets)
      require(function_[target].predecessors.size() == 1 && function_[target].phis.empty(),
              "the targets of an Invoke may have no Phis and no other predecessors");
    require(bool(function_[block.exit.targets[1]].caught),
            "a `catch` block must bind the exception, as in `name(e: Ptr):`");
  }

  /// Each variable has one definition, which comes before each use on every path.
  void check_definitions() {
    places_ = IdVector<ValueId, Place>(function_.values.size());
    for (const ValueId parameter : function_.parameters) define(parameter, {entry});
    for (const Label label : function_.labels()) record_definitions(label);

    const Dominators dominators(function_);
    for (const Label label : function_.labels()) {
      const Block& block = function_[label];
      for (const ir::Instruction& phi : block.phis) {
        look_at(phi.location);
        for (std::size_t index = 0; index < phi.operands.size(); ++index)
          check_use(dominators, phi.operands[index], {block.predecessors[index], SIZE_MAX});
      }
      for (std::size_t index = 0; index < block.body.size(); ++index) {
        look_at(block.body[index].location);
        for (const ValueId operand : block.body[index].operands)
          check_use(dominators, operand, {label, index + 1});
      }
      look_at(block.exit.location);
      for (const ValueId operand : block.exit.operands) check_use(dominators, operand, {label, SIZE_MAX});
    }
  }

  void record_definitions(Label label) {
    const Block& block = function_[label];
    if (block.caught) define(block.caught, {label});
    for (const ir::Instruction& phi : block.phis) define(phi.result(), {label});
    for (std::size_t index = 0; index < block.body.size(); ++index) {
      look_at(block.body[index].location);
      const bool may_not_return = block.exit.kind == ExitKind::Invoke && index + 1 == block.body.size();
      for (const ValueId result : block.body[index].results)
        define(result, may_not_return ? Place{block.exit.targets[0]} : Place{label, index + 1});
    }
  }

  void define(ValueId value, Place place) {
    if (function_.values.is_constant(value) || places_[value].block)
      fail(describe(value) + " is defined twice");
    places_[value] = place;
  }

  void check_use(const Dominators& dominators, ValueId value, Place use) const {
    if (const auto constant = function_.values.as_constant(value)) {
      const bool is_code =
          constant->symbol && boost::get<ir::Code>(&program_.symbols[constant->symbol].contents);
      return require(!is_code || functions_[constant->symbol], "it uses a function that has no code");
    }
    const Place definition = places_[value];
    const bool is_before = definition.block == use.block
                               ? definition.position < use.position
                               : definition.block && dominators.dominates(definition.block, use.block);
    if (!is_before) fail(describe(value) + " is not defined on every path to this use");
  }

  std::string describe(ValueId value) const {
    const Name name = function_.values.name(value);
    return name.empty() ? fmt::format("value {}", value.index) : fmt::format("`{}`", name.text());
  }

  const Program& program_;
  const Functions& functions_;
  const Function& function_;
  Location location_;
  IdVector<ValueId, Place> places_;
};

void check_entry(const Function* function, const ir::Types& parameters, std::string_view role) {
  if (!function || types_of(*function, function->parameters) != parameters || !function->results.empty())
    throw CompileError(function ? function->location : Location(),
                       fmt::format("`{}` must be a function that takes {} and returns nothing", role,
                                   types_text(parameters)));
}

}  // namespace

bool is_valid_array_shape(const ir::Shape& shape) {
  return (shape.element_bytes == 1 || shape.element_bytes % ir::word_bytes == 0) &&
         shape.element_pointers * ir::word_bytes <= shape.element_bytes;
}

void verify(const Program& program) {
  Functions functions(program.symbols.size());
  for (const Function& function : program.functions) functions[function.symbol] = &function;
  if (program.main) check_entry(functions[program.main], {}, "main");
  if (program.uncaught) check_entry(functions[program.uncaught], {Type::Ptr}, "uncaught");
  for (const Function& function : program.functions) Verifier(program, functions, function).run();
}

}  // namespace mincc::blocks
