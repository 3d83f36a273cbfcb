// The simplifier's cases for statements with bodies. Wherever just one body can reach the code after the
// statement, that body is copied into the one around it, so that what it learns still holds afterwards.
#include <algorithm>

#include "knormal/simplify/simplifier.hpp"
#include "knormal/walk.hpp"

namespace mincc::knormal {

using ir::ValueId;

Simplifier::Ending Simplifier::copy(const If& branch) {
  const ValueId left = read(branch.left), right = read(branch.right);
  if (const auto holds = decide(branch.condition, left, right))
    return continue_with(copy_statements(*holds ? branch.then_body : branch.else_body), branch.results);
  known_[left].interest.is_inspected = known_[right].interest.is_inspected = true;

  const std::size_t outer_values = program_.values.size();
  If copied{{}, branch.condition, left, right, {}, {}, locate(branch.location)};
  const bool else_first = !yields(program_.bodies[branch.else_body]);
  BodyId& first = else_first ? copied.else_body : copied.then_body;
  BodyId& second = else_first ? copied.then_body : copied.else_body;
  const BodyId remaining = else_first ? branch.then_body : branch.else_body;
  first = copy_body(else_first ? branch.else_body : branch.then_body);
  if (yields(program_.bodies[first])) {
    second = copy_body(remaining);
    return emit_nested(std::move(copied), branch.results, outer_values);
  }
  second = program_.bodies.add({});
  output_.emit(std::move(copied));
  return continue_with(copy_statements(remaining), branch.results);
}

Simplifier::Ending Simplifier::copy(const Switch& choice) {
  const ValueId selector = read(choice.selector);
  if (const auto key = program_.values.as_constant(selector)) {
    if (key->bits < 0 || key->bits >= std::ssize(choice.targets)) return Unreachable{};
    return continue_with(copy_statements(choice.bodies[choice.targets[key->bits]]), choice.results);
  }
  known_[selector].interest.is_inspected = true;
  const std::size_t outer_values = program_.values.size();
  Switch copied{{}, selector, choice.targets, choice.bodies, locate(choice.location)};
  for (BodyId& body : copied.bodies) body = copy_body(body);
  return emit_nested(std::move(copied), choice.results, outer_values);
}

Simplifier::Ending Simplifier::copy(const Join& join) {
  const std::size_t start = output_.position(), outer_values = program_.values.size();
  const bool loops = is_loop(join, loop_labels_);
  for (const JoinPoint& point : join.points) {
    labels_.grown(point.label) = {program_.new_label()};
    if (loops) loop_labels_.insert(labels_[point.label].replacement);
  }
  const auto is_reached = [&](const JoinPoint* point) { return labels_[point->label].jumps > 0; };
  std::vector<const JoinPoint*> waiting;
  for (const JoinPoint& point : join.points) waiting.push_back(&point);

  Exit exit = copy_statements(join.body);
  if (std::ranges::none_of(waiting, is_reached)) return continue_with(std::move(exit), join.results);
  if (const auto* jump = boost::get<Jump>(&exit);
      jump && !loops && std::ranges::count_if(waiting, is_reached) == 1) {
    const JoinPoint& point = **std::ranges::find_if(waiting, is_reached);
    if (labels_[point.label].jumps == 1 && labels_[point.label].replacement == jump->label) {
      bind(point.parameters, {jump->arguments.data(), jump->arguments.size()});
      return continue_with(copy_statements(point.body), join.results);
    }
  }

  Join copied{{}, output_.finish(start, std::move(exit))};
  const auto copy_if_reached = [&](const JoinPoint* point) {
    if (!is_reached(point)) return false;
    copied.points.push_back(
        {labels_[point->label].replacement, rename(point->parameters), copy_body(point->body)});
    return true;
  };
  while (std::erase_if(waiting, copy_if_reached) > 0) continue;
  return emit_nested(std::move(copied), join.results, outer_values);
}

Simplifier::Ending Simplifier::copy(const Try& attempt) {
  const std::size_t start = output_.position(), outer_values = program_.values.size();
  Exit exit = copy_statements(attempt.body);
  if (output_.position() == start && !boost::get<Raise>(&exit))
    return continue_with(std::move(exit), attempt.results);
  Try copied{{},
             output_.finish(start, std::move(exit)),
             rename({attempt.exception}).front(),
             copy_body(attempt.handler)};
  return emit_nested(std::move(copied), attempt.results, outer_values);
}

/// Emits a statement whose bodies have been copied. A result needs no variable if all the bodies yield the
/// same for it, and that is a constant or among the first `outer_values` values, which predate the bodies.
Simplifier::Ending Simplifier::emit_nested(Statement statement, const ir::Values& results,
                                           std::size_t outer_values) {
  std::optional<ir::Values> common;
  for_each_body(statement, [&](BodyId body) {
    const auto* yield = boost::get<Yield>(&program_.bodies[body].exit);
    if (!yield) return;
    if (!common) common = yield->values;
    for (std::size_t index = 0; index < results.size(); ++index) {
      const ValueId value = yield->values[index];
      const bool is_outer = value.index < outer_values || program_.values.is_constant(value);
      if (!is_outer || value != (*common)[index]) (*common)[index] = {};
    }
  });
  if (common) {
    results_to_change(statement) = rename(results);
    for (std::size_t index = 0; index < results.size(); ++index)
      if ((*common)[index]) known_[results[index]].replacement = (*common)[index];
    output_.drop_results(statement, [&](std::size_t index) { return bool((*common)[index]); });
  }
  output_.emit(std::move(statement));
  return common ? Ending() : Unreachable{};
}

}  // namespace mincc::knormal
