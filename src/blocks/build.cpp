// Flattens each function's tree into basic blocks. The tree binds each variable once, so the result is in SSA
// form already: the results of a statement and the parameters of a join point become Phis.
//
//     r = if Less a, b:                L0: If Less a, b, L1, L2
//       yield b                        L1: Jump L3
//     else:               becomes      L2: Jump L3
//       yield a                        L3: r = Phi b, a
//
// Inside a Try, a call gets an edge to the handler, and a Raise or a failed Check is a plain jump to it.
#include "blocks/build.hpp"

#include "blocks/edit.hpp"
#include "knormal/walk.hpp"
#include "support/diagnostic.hpp"

namespace mincc::blocks {
namespace {

using ir::Opcode;
using ir::ValueId;
using knormal::BodyId;

/// Where control goes when a body yields, and when it raises. None means out of the function.
struct Continuation {
  Label normal, handler;
};

class Builder {
 public:
  explicit Builder(knormal::Program& tree)
      : tree_(tree), renamed_(tree.values.size()), points_(tree.label_count) {}

  Function build_function(const knormal::Function& source) {
    function_ = {source.symbol, source.location, source.inlining, {}, source.results};
    for (const ValueId parameter : source.parameters) function_.parameters.push_back(define(parameter));
    build(source.body, add_block(function_), {});
    renumber(function_);
    return std::move(function_);
  }

 private:
  ValueId define(ValueId variable) {
    return renamed_[variable] =
               function_.values.variable(tree_.values.type(variable), tree_.values.name(variable));
  }

  ValueId use(ValueId value) {
    const auto constant = tree_.values.as_constant(value);
    return constant ? function_.values.constant(*constant) : renamed_[value];
  }

  ir::Values use(ir::Values values) {
    for (ValueId& value : values) value = use(value);
    return values;
  }

  /// A new block whose Phis bind `variables`.
  Label merge_block(const ir::Values& variables) {
    const Label label = add_block(function_);
    for (const ValueId variable : variables)
      function_[label].phis.push_back({Opcode::Phi, {define(variable)}});
    return label;
  }

  void finish(Exit exit, Location location = {}) {
    exit.location = location;
    set_exit(function_, current_, std::move(exit));
  }

  void jump(Label target, const ir::Values& arguments) {
    function_[current_].exit = Exit::jump(target);
    add_predecessor(function_[target], current_, arguments);
  }

  /// Ends the current block with a test, and returns the blocks for its two outcomes.
  std::pair<Label, Label> branch(ir::Condition condition, ValueId left, ValueId right, Location location) {
    const Label yes = add_block(function_), no = add_block(function_);
    finish(Exit::branch(condition, left, right, yes, no), location);
    return {yes, no};
  }

  std::pair<Label, Label> branch(const knormal::If& test) {
    const ir::Values operands = use(ir::Values{test.left, test.right});
    return branch(test.condition, operands[0], operands[1], test.location);
  }

  void build(BodyId id, Label start, Continuation next) {
    current_ = start;
    knormal::Body& body = tree_.bodies[id];
    for (knormal::Statement& statement : body.statements) {
      const bool is_last = is_tail(body, statement);
      if (auto* instruction = boost::get<ir::Instruction>(&statement)) {
        if (is_last && !next.normal && !next.handler && calls_ml(*instruction))
          return tail_call(*instruction);
        emit(*instruction, next.handler);
      } else if (const auto* test = boost::get<knormal::If>(&statement); test && is_guard(*test)) {
        build_guard(*test, next.handler);
      } else if (is_last) {
        return build_nested(statement, next);
      } else {
        const Label after = merge_block(knormal::results_of(statement));
        build_nested(statement, {after, next.handler});
        current_ = after;
      }
    }
    leave(body.exit, next);
  }

  /// Whether one branch does nothing and the other leaves, so that there is nothing to merge.
  bool is_guard(const knormal::If& test) const {
    const knormal::Body &yes = tree_.bodies[test.then_body], &no = tree_.bodies[test.else_body];
    return (is_idle(yes) && !yields(no)) || (is_idle(no) && !yields(yes));
  }

  void build_guard(const knormal::If& test, Label handler) {
    const auto [yes, no] = branch(test);
    const bool leaves_if_true = is_idle(tree_.bodies[test.else_body]);
    build(leaves_if_true ? test.then_body : test.else_body, leaves_if_true ? yes : no, {{}, handler});
    current_ = leaves_if_true ? no : yes;
  }

  static bool calls_ml(const ir::Instruction& instruction) {
    return instruction.opcode == Opcode::ApplyDir || instruction.opcode == Opcode::ApplyCls;
  }

  void tail_call(ir::Instruction& call) {
    call.results.clear();
    emit(call, {});
    finish({ExitKind::TailCall}, call.location);
  }

  void emit(ir::Instruction& instruction, Label handler) {
    for (ValueId& operand : instruction.operands) operand = use(operand);
    for (ValueId& result : instruction.results) result = define(result);
    if (handler && instruction.opcode == Opcode::Check) {
      const ir::Values& operands = instruction.operands;
      const auto [passed, failed] =
          branch(instruction.condition, operands[0], operands[1], instruction.location);
      current_ = failed;
      jump(handler, {operands[2]});
      current_ = passed;
      return;
    }
    const ir::Instruction& added = function_[current_].body.emplace_back(std::move(instruction));
    if (handler && calls_ml(added)) invoke(handler, added.location);
  }

  void invoke(Label handler, Location location) {
    const Label returned = add_block(function_), landing = add_block(function_);
    finish({ExitKind::Invoke, {}, {returned, landing}}, location);
    current_ = landing;
    jump(handler, {function_[landing].caught = function_.values.variable(ir::Type::Ptr, Name("caught"))});
    current_ = returned;
  }

  void build_nested(const knormal::Statement& statement, Continuation next) {
    match(
        statement, [](const ir::Instruction&) { impossible("blocks: an instruction has no bodies"); },
        [](const knormal::LetRec&) { impossible("blocks: closure conversion left a LetRec"); },
        [&](const knormal::If& test) {
          const auto [yes, no] = branch(test);
          build(test.then_body, yes, next);
          build(test.else_body, no, next);
        },
        [&](const knormal::Switch& choice) {
          Labels cases(choice.bodies.size());
          for (Label& label : cases) label = add_block(function_);
          finish({.kind = ExitKind::Switch,
                  .operands = {use(choice.selector)},
                  .targets = cases,
                  .cases = choice.targets},
                 choice.location);
          for (std::size_t index = 0; index < cases.size(); ++index)
            build(choice.bodies[index], cases[index], next);
        },
        [&](const knormal::Join& join) {
          for (const knormal::JoinPoint& point : join.points)
            points_[point.label] = merge_block(point.parameters);
          build(join.body, current_, next);
          for (const knormal::JoinPoint& point : join.points) build(point.body, points_[point.label], next);
        },
        [&](const knormal::Try& attempt) {
          const Label handler = merge_block({attempt.exception});
          build(attempt.body, current_, {next.normal, handler});
          build(attempt.handler, handler, next);
        });
  }

  void leave(const knormal::Exit& exit, Continuation next) {
    match(
        exit,
        [&](const knormal::Yield& yield) {
          if (next.normal)
            jump(next.normal, use(yield.values));
          else
            finish({ExitKind::Ret, use(yield.values)});
        },
        [&](const knormal::Jump& to) { jump(points_[to.label], use(to.arguments)); },
        [&](const knormal::Raise& raise) {
          if (next.handler)
            jump(next.handler, {use(raise.exception)});
          else
            finish({.kind = ExitKind::Raise, .operands = {use(raise.exception)}, .reraise = raise.is_reraise},
                   raise.location);
        },
        [](const knormal::Unreachable&) {});
  }

  knormal::Program& tree_;
  IdVector<ValueId, ValueId> renamed_;  ///< the function's value for each of the tree's variables
  IdVector<knormal::LabelId, Label> points_;
  Function function_;
  Label current_;
};

}  // namespace

Program build(knormal::Program tree) {
  Program program{std::move(tree.symbols)};
  program.main = program.symbols.add({Name("main"), ir::Code{}});
  if (tree.uncaught) program.uncaught = tree.functions[tree.uncaught].symbol;
  Builder builder(tree);
  for (const knormal::FunctionId id : tree.definitions)
    program.functions.push_back(builder.build_function(tree.functions[id]));
  program.functions.push_back(builder.build_function({.body = tree.main, .symbol = program.main}));
  return program;
}

}  // namespace mincc::blocks
