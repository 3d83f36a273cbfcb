#include "closure/free_variables.hpp"

#include <algorithm>

#include "knormal/walk.hpp"

namespace mincc::closure {
namespace {

using namespace knormal;

/// Each variable gets the level of the place that binds it. Level 0 is the part of `main` that runs at most
/// once; a loop of `main` or a function is one level deeper than its surroundings. What a group uses from a
/// lower level than its own is free in it.
class Finder {
 public:
  explicit Finder(const Program& program)
      : program_(program), loop_labels_(find_loop_labels(program)), levels_(program.values.size()) {
    found_.of_group = decltype(found_.of_group)(program.functions.size());
  }

  FreeVariables run() && {
    visit(program_.main);
    return std::move(found_);
  }

 private:
  void define(const ir::Values& variables) {
    for (const ir::ValueId variable : variables) levels_[variable] = level_;
  }

  void note(ir::ValueId value) {
    if (!free_ || levels_[value] == level_ || program_.values.is_constant(value)) return;
    if (levels_[value] == 0)
      found_.globals.insert(value);
    else
      free_->push_back(value);
  }

  void visit(BodyId id, const ir::Values& parameters = {}) {
    const auto use = [&](ir::ValueId value) {
      found_.escaping.insert(value);
      note(value);
    };
    define(parameters);
    const Body& body = program_.bodies[id];
    for (const Statement& statement : body.statements) {
      if (const auto* call = as_instruction(statement, ir::Opcode::ApplyCls)) {
        note(call->operands.front());
        std::ranges::for_each(arguments_of(*call), use);
      } else {
        for_each_operand(statement, use);
        visit_bodies(statement);
      }
      define(results_of(statement));
    }
    for_each_exit_operand(body.exit, use);
  }

  void visit_bodies(const Statement& statement) {
    if (const auto* group = boost::get<LetRec>(&statement)) return visit_group(*group);
    if (const auto* attempt = boost::get<Try>(&statement)) define({attempt->exception});
    if (const auto* join = boost::get<Join>(&statement)) {
      visit(join->body);
      const int deeper = !free_ && is_loop(*join, loop_labels_);
      level_ += deeper;
      for (const JoinPoint& point : join->points) visit(point.body, point.parameters);
      level_ -= deeper;
    } else {
      for_each_body(statement, [&](BodyId body) { visit(body); });
    }
  }

  void visit_group(const LetRec& group) {
    ir::Values members;
    for (const FunctionId id : group.functions) members.push_back(program_.functions[id].self);
    std::vector<ir::ValueId>& free = found_.of_group[group.functions.front()];
    std::vector<ir::ValueId>* outer = std::exchange(free_, &free);
    ++level_;
    define(members);  // A group does not capture its own members.
    for (const FunctionId id : group.functions)
      visit(program_.functions[id].body, program_.functions[id].parameters);
    --level_;
    free_ = outer;
    define(members);

    std::ranges::sort(free);
    free.erase(std::unique(free.begin(), free.end()), free.end());
    for (const ir::ValueId variable : free) note(variable);
  }

  const Program& program_;
  const IdSet<LabelId> loop_labels_;
  IdVector<ir::ValueId, int> levels_;
  int level_ = 0;
  std::vector<ir::ValueId>* free_ = nullptr;  ///< of the group being visited; null in `main`
  FreeVariables found_;
};

}  // namespace

FreeVariables find_free_variables(const Program& program) { return Finder(program).run(); }

}  // namespace mincc::closure
