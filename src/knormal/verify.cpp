#include "knormal/verify.hpp"

#include <fmt/format.h>

#include "ir/print.hpp"
#include "knormal/walk.hpp"
#include "support/diagnostic.hpp"

namespace mincc::knormal {
namespace {

class Verifier {
 public:
  explicit Verifier(const Program& program)
      : program_(program),
        functions_(program.values.size()),
        code_(program.symbols.size()),
        points_(program.label_count) {}

  void run() {
    for (const FunctionId id : program_.definitions)
      code_[program_.functions[id].symbol] = &program_.functions[id];
    check(program_.main, {});
    for (const FunctionId id : program_.definitions) check(program_.functions[id]);
  }

 private:
  struct Point {
    const JoinPoint* point = nullptr;  ///< null when its label is not in scope
    const Function* owner = nullptr;
  };

  void expect(bool holds, std::string_view fault) const {
    if (holds) return;
    const ir::SymbolNames symbols = ir::name_symbols(program_.symbols);
    const std::string where =
        instruction_ ? " at " + ir::Printer(program_.values, symbols).instruction(*instruction_) : "";
    throw std::logic_error(fmt::format("K-normal form: {} in {}{}", fault,
                                       function_ ? program_.values.name(function_->self).text() : "main",
                                       where));
  }

  ir::Types types(const ir::Values& values) const {
    ir::Types types;
    for (const ir::ValueId value : values) types.push_back(program_.values.type(value));
    return types;
  }

  void use(ir::ValueId value) const {
    expect(value.index < program_.values.size(), "a value is missing");
    expect(program_.values.is_constant(value) || in_scope_.contains(value) ||
               (function_ && program_.globals.contains(value)),
           "a variable is out of scope");
  }

  void define(ir::ValueId variable) {
    expect(!program_.values.is_constant(variable), "a constant is bound");
    const bool is_new = defined_.insert(variable) || !program_.definitions.empty();
    expect(in_scope_.insert(variable) && is_new, "a variable is bound twice");
    scope_.push_back(variable);
  }

  void check(BodyId id, const ir::Types& yielded, const ir::Values& parameters = {}) {
    expect(id && visited_.insert(id), "a body is missing or shared");
    const std::size_t outer_scope = scope_.size();
    for (const ir::ValueId parameter : parameters) define(parameter);
    const Body& body = program_.bodies[id];
    for (const Statement& statement : body.statements) {
      instruction_ = boost::get<ir::Instruction>(&statement);
      for_each_operand(statement, [&](ir::ValueId operand) { use(operand); });
      check(statement, types(results_of(statement)));
      for (const ir::ValueId result : results_of(statement)) define(result);
    }
    instruction_ = nullptr;
    check(body.exit, yielded);
    for (; scope_.size() > outer_scope; scope_.pop_back()) in_scope_.erase(scope_.back());
  }

  void check(const Function& function) {
    const Function* outer = std::exchange(function_, &function);
    check(function.body, function.results, function.parameters);
    function_ = outer;
  }

  void check(const Statement& statement, const ir::Types& results) {
    const ir::ValueTable& values = program_.values;
    match(
        statement, [&](const ir::Instruction& instruction) { check_instruction(instruction); },
        [&](const LetRec& group) {
          expect(program_.definitions.empty(), "a LetRec is left after closure conversion");
          for (const FunctionId id : group.functions) {
            define(program_.functions[id].self);
            functions_[program_.functions[id].self] = &program_.functions[id];
          }
          for (const FunctionId id : group.functions) check(program_.functions[id]);
        },
        [&](const If& branch) {
          expect(ir::is_well_typed(branch.condition, values.type(branch.left), values.type(branch.right)),
                 "a comparison is ill-typed");
          check(branch.then_body, results);
          check(branch.else_body, results);
        },
        [&](const Switch& choice) {
          expect(values.type(choice.selector) == ir::Type::Int && !choice.targets.empty() &&
                     std::ranges::max(choice.targets) < choice.bodies.size(),
                 "a switch is malformed");
          for (const BodyId body : choice.bodies) check(body, results);
        },
        [&](const Join& join) {
          for (const JoinPoint& point : join.points) points_[point.label] = {&point, function_};
          check(join.body, results);
          for (const JoinPoint& point : join.points) check(point.body, results, point.parameters);
          for (const JoinPoint& point : join.points) points_[point.label] = {};
        },
        [&](const Try& attempt) {
          check(attempt.body, results);
          check(attempt.handler, results, {attempt.exception});
        });
  }

  void check_instruction(const ir::Instruction& instruction) const {
    expect(ir::is_well_typed(instruction, program_.values), "an instruction is ill-typed");
    if (!ir::is_call(instruction.opcode)) return;
    const ir::ValueId target = instruction.operands.front();
    const Function* callee = functions_[target];
    if (instruction.opcode == ir::Opcode::ApplyDir)
      callee = code_[program_.values.as_constant(target)->symbol];
    expect(!callee || fits(program_, instruction, *callee), "a call does not fit its function");
  }

  void check(const Exit& exit, const ir::Types& yielded) const {
    for_each_exit_operand(exit, [&](ir::ValueId operand) { use(operand); });
    match(
        exit, [&](const Yield& yield) { expect(types(yield.values) == yielded, "a yield is ill-typed"); },
        [&](const Jump& jump) {
          const auto& [point, owner] = points_[jump.label];
          expect(point && owner == function_, "a label is out of scope");
          expect(types(jump.arguments) == types(point->parameters), "a jump is ill-typed");
        },
        [&](const Raise& raise) {
          expect(program_.values.type(raise.exception) == ir::Type::Ptr, "a raise is ill-typed");
        },
        [](const Unreachable&) {});
  }

  const Program& program_;
  IdVector<ir::ValueId, const Function*> functions_;
  IdVector<ir::SymbolId, const Function*> code_;
  IdVector<LabelId, Point> points_;
  IdSet<ir::ValueId> defined_, in_scope_;
  std::vector<ir::ValueId> scope_;
  IdSet<BodyId> visited_;
  const Function* function_ = nullptr;            ///< null in `main`
  const ir::Instruction* instruction_ = nullptr;  ///< the one being checked, if any
};

}  // namespace

void verify(const Program& program) { Verifier(program).run(); }

}  // namespace mincc::knormal
