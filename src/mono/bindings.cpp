// Translates `let`: defines the instances that the binding's scope has demanded.
#include <algorithm>
#include <utility>

#include "mono/externals.hpp"
#include "mono/matching.hpp"
#include "mono/patterns.hpp"
#include "mono/translator.hpp"
#include "support/match.hpp"

namespace mincc::mono {
namespace {

/// The variable, if that is all there is to `pattern`.
typing::VariableId plain_variable(const typing::Program& typed, typing::PatternId pattern) {
  const auto* bind = boost::get<typing::BindPattern>(&typed.patterns[pattern].node);
  return bind != nullptr && !bind->inner ? bind->variable : typing::VariableId();
}

/// Whether a pattern that cannot fail can be taken apart by reading fields alone.
bool needs_no_test(const typing::Program& typed, typing::PatternId id) {
  const typing::Pattern& pattern = typed.patterns[id];
  if (const auto* bind = boost::get<typing::BindPattern>(&pattern.node)) return !bind->inner;
  if (boost::get<typing::OrPattern>(&pattern.node) != nullptr ||
      boost::get<typing::LazyPattern>(&pattern.node) != nullptr)
    return false;
  return std::ranges::all_of(parts_of(pattern),
                             [&](typing::PatternId part) { return needs_no_test(typed, part); });
}

}  // namespace

void Translator::find_aliases(const std::vector<typing::Step>& steps) {
  for (const typing::Step& step : steps) {
    const auto* let = boost::get<typing::Let>(&step);
    if (let == nullptr || let->is_recursive) continue;
    for (const typing::Binding& binding : let->bindings) {
      const typing::VariableId variable = plain_variable(typed_, binding.pattern);
      const auto* external = as<typing::External>(binding.value);
      const bool is_alias =
          external != nullptr ? !has_own_order(*external) : as<typing::Use>(binding.value) != nullptr;
      if (variable && is_alias) aliases_[variable] = binding.value;
    }
  }
}

Translator::Definitions Translator::steps(std::span<const typing::Step> source, bool is_top_level) {
  Definitions backwards;
  for (auto each = source.rbegin(); each != source.rend(); ++each) {
    Definitions made = step(*each, is_top_level);
    std::move(made.rbegin(), made.rend(), std::back_inserter(backwards));
  }
  std::ranges::reverse(backwards);
  return backwards;
}

Translator::Definitions Translator::step(const typing::Step& source, bool is_top_level) {
  return match(
      source,
      [&](const typing::Let& let) {
        if (is_top_level) in_library_ = let.is_library;
        const bool may_drop = is_top_level && let.is_library;
        if (let.is_recursive) return bind_recursive(let, may_drop);
        Definitions made;
        for (const typing::Binding& binding : let.bindings) bind(binding, may_drop, made);
        return made;
      },
      [&](const typing::Evaluate& evaluation) {
        if (is_top_level) in_library_ = false;
        return Definitions{{{{}, effect(evaluation.expr, false)}}};
      },
      [&](const typing::DeclareException& declaration) {
        return make_.declare_exception(declaration.exception);
      });
}

Grounding::Choices Translator::choices_for(typing::VariableId variable, VariableId instance) {
  return make_.grounding().solve(make_.types, typed_.variables[variable].type, make_.type_of(instance));
}

void Translator::bind(const typing::Binding& binding, bool may_drop, Definitions& out) {
  const std::vector<typing::VariableId> variables = variables_of(typed_, binding.pattern);
  Targets targets;
  for (const typing::VariableId variable : variables)
    for (const VariableId instance : make_.take_demands(variable)) targets.emplace_back(variable, instance);

  const bool has_no_effect =
      as<typing::Function>(binding.value) != nullptr || (variables.size() == 1 && aliases_[variables[0]]);
  if (targets.empty() && (has_no_effect || (may_drop && !variables.empty()))) return;
  if (targets.empty() || binding.generalisation == typing::Generalisation::None)
    return bind_once(binding, targets, out);
  if (binding.generalisation == typing::Generalisation::Value)
    return bind_each_instance(binding, targets, out);

  // An expansive value is computed once, at the first type wanted, and shared with the others.
  const Grounding::Scope scope(make_.grounding(), choices_for(targets[0].first, targets[0].second));
  Targets computed;
  Definitions casts;
  for (const auto& [variable, instance] : targets) {
    const TypeId type = make_.ground(typed_.variables[variable].type);
    if (make_.type_of(instance) == type) {
      computed.emplace_back(variable, instance);
    } else {
      const VariableId original = computed.emplace_back(variable, make_.variable(type)).second;
      casts.push_back({{instance, make_.cast(make_.use(original), make_.type_of(instance))}});
    }
  }
  bind_once(binding, computed, out);
  out.insert(out.end(), casts.begin(), casts.end());
}

void Translator::bind_each_instance(const typing::Binding& binding, const Targets& targets,
                                    Definitions& out) {
  std::map<typing::ExprId, VariableId> cells;
  auto* const outer_cells = effect_cells_;
  if (outer_cells == nullptr && targets.size() > 1) effect_cells_ = &cells;
  Definitions instances;
  for (const auto& target : targets) {
    const Grounding::Scope scope(make_.grounding(), choices_for(target.first, target.second));
    bind_once(binding, {target}, instances);
  }
  effect_cells_ = outer_cells;
  for (const auto& [expr, cell] : cells)
    out.push_back({{cell, make_.call_prelude("not_run_yet", {make_.unit()}, make_.type_of(cell))}});
  std::ranges::move(instances, std::back_inserter(out));
}

/// The head of a sequence or the condition of an `if`: the two places where a non-expansive value can have
/// effects. In `let f = (print_string "s"; fun x -> x)`, the instances of `f` print once between them.
ExprId Translator::effect(typing::ExprId expr, bool is_condition) {
  auto* const cells = std::exchange(effect_cells_, nullptr);
  const ExprId action = translate(expr);
  effect_cells_ = cells;
  if (cells == nullptr) return action;
  VariableId& cell = (*cells)[expr];
  if (!cell) cell = make_.variable(make_.prelude_type("cell", {make_.int_type}));
  const ExprId thunk = make_.lambda({make_.variable(make_.unit_type)},
                                    is_condition ? action : make_.sequence(action, make_.boolean(true)));
  return make_.call_prelude("run_once", {make_.use(cell), thunk}, make_.bool_type);
}

ExprId Translator::bound_value(const typing::Binding& binding) {
  const ExprId value = binding.left_to_right ? left_to_right(binding.value) : translate(binding.value);
  if (auto* lambda = make_.as<Lambda>(value)) {
    lambda->always_inline = binding.inlining == typing::Inlining::Always;
    lambda->never_inline = binding.inlining == typing::Inlining::Never;
    lambda->tail_mod_cons = binding.tail_mod_cons;
  }
  return value;
}

void Translator::bind_once(const typing::Binding& binding, const Targets& targets, Definitions& out) {
  const ExprId value = bound_value(binding);
  if (plain_variable(typed_, binding.pattern) && targets.size() == 1)
    return out.push_back({{targets[0].second, value}});
  const VariableId whole = make_.variable(make_.type_of(value));
  out.push_back({{whole, value}});
  const Location outer = make_.location;
  if (const Location own = typed_.patterns[binding.pattern].location) make_.location = own;
  if (binding.is_exhaustive && needs_no_test(typed_, binding.pattern)) {
    Targets sorted = targets;
    std::ranges::sort(sorted);
    destructure(whole, binding.pattern, sorted, out);
  } else {
    destructure_by_match(whole, binding, targets, out);
  }
  make_.location = outer;
}

/// `targets` are sorted.
void Translator::destructure(VariableId value, typing::PatternId id, const Targets& targets,
                             Definitions& out) {
  const typing::Pattern& pattern = typed_.patterns[id];
  if (const typing::VariableId variable = plain_variable(typed_, id))
    for (auto target = std::ranges::lower_bound(targets, variable, {}, &Targets::value_type::first);
         target != targets.end() && target->first == variable; ++target)
      out.push_back({{target->second, make_.use(value)}});
  const auto* constructed = boost::get<typing::ConstructorPattern>(&pattern.node);
  const auto parts = parts_of(pattern);
  for (std::uint32_t index = 0; index < parts.size(); ++index) {
    if (boost::get<typing::AnyPattern>(&typed_.patterns[parts[index]].node) != nullptr) continue;
    const ExprId projected =
        make_.project(make_.use(value), constructed != nullptr ? constructed->constructor : 0, index);
    const VariableId part = make_.variable(make_.type_of(projected));
    out.push_back({{part, projected}});
    destructure(part, parts[index], targets, out);
  }
}

/// The match yields a tuple of the variables, so that the rest of the block need not be nested inside it.
void Translator::destructure_by_match(VariableId value, const typing::Binding& binding,
                                      const Targets& targets, Definitions& out) {
  TypeIds types;
  for (const auto& target : targets) types.push_back(make_.type_of(target.second));
  const TypeId type = make_.types.intern(Kind::Tuple, types);
  const auto gather = [&](std::size_t) {
    Exprs uses;
    for (const auto& [variable, instance] : targets)
      uses.push_back(make_.use(make_.demand(variable, make_.type_of(instance))));
    return make_.tuple(uses);
  };
  const auto fail = [&] { return make_.raise_located("Match_failure", type); };
  const VariableId gathered = make_.variable(type);
  out.push_back({{gathered, compile_match(make_, {value, {binding.pattern}, type, {}, gather, fail})}});
  for (std::uint32_t index = 0; index < targets.size(); ++index)
    out.push_back({{targets[index].second, make_.project(make_.use(gathered), 0, index)}});
}

}  // namespace mincc::mono
