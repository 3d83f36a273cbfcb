#include "typing/recursive_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "support/diagnostic.hpp"
#include "support/match.hpp"

namespace mincc::typing {
namespace {

/// How an expression uses a variable, from the most harmless up.
enum class Mode { Unused, Delayed, Stored, Returned, Inspected };

/// The mode of a use of mode `inner` in an expression that is itself used at `outer`.
Mode compose(Mode outer, Mode inner) {
  if (outer == Mode::Unused || inner == Mode::Unused) return Mode::Unused;
  if (outer == Mode::Returned) return inner;
  return outer == Mode::Stored && inner != Mode::Returned ? inner : outer;
}

VariableId plain_variable(const Program& program, PatternId pattern) {
  const auto* bind = boost::get<BindPattern>(&program.patterns[pattern].node);
  return bind && !bind->inner ? bind->variable : VariableId();
}

bool is_reference_creation(const Program& program, const Apply& apply) {
  const auto* external = boost::get<External>(&program.exprs[apply.function].node);
  return external && external->name == "%ref" && apply.arguments.size() == 1;
}

class Uses {
 public:
  explicit Uses(const Program& program) : program_(program) {}

  Mode of(VariableId variable) const {
    const auto found = modes_.find(variable);
    return found == modes_.end() ? Mode::Unused : found->second;
  }
  const std::unordered_map<VariableId, Mode>& all() const { return modes_; }

  void visit(ExprId id, Mode mode) {
    if (!id) return;
    const Mode stored = compose(mode, Mode::Stored), inspected = compose(mode, Mode::Inspected);
    match(
        program_.exprs[id].node, [](const Constant&) {}, [](const External&) {},
        [&](const Use& use) { modes_[use.variable] = std::max(of(use.variable), mode); },
        [&](const Function& function) { visit(function.body, compose(mode, Mode::Delayed)); },
        [&](const Apply& apply) {
          visit(apply.function, inspected);
          visit(apply.arguments, is_reference_creation(program_, apply) ? stored : inspected);
        },
        [&](const Block& block) {
          visit(block.result, mode);
          for (auto step = block.steps.rbegin(); step != block.steps.rend(); ++step) visit(*step, mode);
        },
        [&](const If& branch) {
          visit(branch.condition, inspected);
          visit({branch.then, branch.otherwise}, mode);
        },
        [&](const Match& choice) { visit(choice, mode); },
        [&](const Tuple& tuple) { visit(tuple.components, stored); },
        [&](const Construct& construct) { visit(construct.arguments, stored); },
        [&](const ConstructException& construct) { visit(construct.arguments, stored); },
        [&](const List& list) { visit(list.elements, stored); },
        [&](const Array& array) { visit(array.elements, stored); },
        [&](const Record& record) {
          visit(record.base, inspected);
          visit(record.fields, stored);
        },
        [&](const GetField& get) { visit(get.record, inspected); },
        [&](const SetField& set) {
          visit({set.record, set.value}, inspected);
        },
        [&](const While& loop) {
          visit({loop.condition, loop.body}, inspected);
        },
        [&](const For& loop) {
          visit({loop.first, loop.last, loop.body}, inspected);
        },
        [&](const Lazy& lazy) {
          const bool is_variable = boost::get<Use>(&program_.exprs[lazy.body].node) != nullptr;
          visit(lazy.body, is_variable ? mode : compose(mode, Mode::Delayed));
        },
        [&](const Assert& assertion) { visit(assertion.condition, inspected); });
  }

 private:
  void visit(const std::vector<ExprId>& exprs, Mode mode) {
    for (ExprId expr : exprs) visit(expr, mode);
  }

  /// How the value that `pattern` matches is used, once the code that follows it has been visited.
  Mode mode_of(PatternId pattern, Mode mode) const {
    if (boost::get<AnyPattern>(&program_.patterns[pattern].node)) return compose(mode, Mode::Stored);
    const VariableId variable = plain_variable(program_, pattern);
    return variable ? std::max(compose(mode, Mode::Stored), of(variable)) : compose(mode, Mode::Inspected);
  }

  void visit(const Match& choice, Mode mode) {
    for (const auto* cases : {&choice.cases, &choice.handlers})
      for (const Case& arm : *cases) {
        visit(arm.guard, compose(mode, Mode::Inspected));
        visit(arm.body, mode);
      }
    Mode scrutinee = choice.cases.empty() ? mode : Mode::Unused;
    for (const Case& arm : choice.cases) scrutinee = std::max(scrutinee, mode_of(arm.pattern, mode));
    visit(choice.scrutinee, scrutinee);
  }

  void visit(const Step& step, Mode mode) {
    match(
        step, [&](const Evaluate& evaluate) { visit(evaluate.expr, compose(mode, Mode::Stored)); },
        [](const DeclareException&) {},
        [&](const Let& let) {
          Mode strongest = Mode::Unused;
          for (const Binding& binding : let.bindings)
            strongest = std::max(strongest, mode_of(binding.pattern, mode));
          for (const Binding& binding : let.bindings)
            visit(binding.value, let.is_recursive ? strongest : mode_of(binding.pattern, mode));
        });
  }

  const Program& program_;
  std::unordered_map<VariableId, Mode> modes_;
};

/// Whether the value can be allocated before it is computed. `locals` are the `let`s on the way to `id`.
bool has_known_size(const Program& program, ExprId id, std::unordered_map<VariableId, ExprId>& locals) {
  const auto& node = program.exprs[id].node;
  if (const auto* block = boost::get<Block>(&node)) {
    for (const Step& step : block->steps)
      if (const auto* let = boost::get<Let>(&step))
        for (const Binding& binding : let->bindings)
          locals[plain_variable(program, binding.pattern)] = binding.value;
    return has_known_size(program, block->result, locals);
  }
  if (const auto* use = boost::get<Use>(&node)) {
    const auto local = locals.extract(use->variable);
    return local && has_known_size(program, local.mapped(), locals);
  }
  if (const auto* apply = boost::get<Apply>(&node)) return is_reference_creation(program, *apply);
  return !boost::get<If>(&node) && !boost::get<Match>(&node) && !boost::get<GetField>(&node) &&
         !boost::get<Assert>(&node);
}

}  // namespace

void check_recursive_values(const Program& program, const Let& let) {
  // A group's variables are numbered in a row.
  const VariableId first = plain_variable(program, let.bindings.front().pattern);
  const VariableId last = plain_variable(program, let.bindings.back().pattern);
  for (const Binding& binding : let.bindings) {
    if (boost::get<Function>(&program.exprs[binding.value].node)) continue;
    Uses uses(program);
    uses.visit(binding.value, Mode::Returned);
    std::unordered_map<VariableId, ExprId> locals;
    const Mode allowed = has_known_size(program, binding.value, locals) ? Mode::Stored : Mode::Unused;
    VariableId culprit;
    for (const auto& [variable, mode] : uses.all())
      if (variable >= first && variable <= last && mode > allowed) culprit = std::min(culprit, variable);
    if (culprit)
      throw CompileError(
          {program.exprs[binding.value].location,
           fmt::format("this would need {} before `let rec` has defined it",
                       program.variables[culprit].name.text()),
           {},
           {"`let rec` defines functions, and data that only stores its names; is a parameter missing?"}});
  }
}

}  // namespace mincc::typing
