#include "mono/patterns.hpp"

#include <algorithm>
#include <map>

namespace mincc::mono {
namespace {

using Patterns = std::vector<typing::PatternId>;

void collect_variables(const typing::Program& typed, typing::PatternId id,
                       std::vector<typing::VariableId>& found) {
  const typing::Pattern& pattern = typed.patterns[id];
  if (const auto* bind = boost::get<typing::BindPattern>(&pattern.node)) {
    found.push_back(bind->variable);
    if (bind->inner) collect_variables(typed, bind->inner, found);
  } else if (const auto* choice = boost::get<typing::OrPattern>(&pattern.node)) {
    collect_variables(typed, choice->alternatives.front(), found);
  }
  for (const typing::PatternId part : parts_of(pattern)) collect_variables(typed, part, found);
}

/// Looks through `as` and `|`, and sorts what is left by constructor.
std::map<std::uint32_t, Patterns> by_constructor(const typing::Program& typed, Patterns pending) {
  std::map<std::uint32_t, Patterns> sorted;
  while (!pending.empty()) {
    const typing::PatternId id = pending.back();
    pending.pop_back();
    const auto& node = typed.patterns[id].node;
    if (const auto* bind = boost::get<typing::BindPattern>(&node); bind != nullptr && bind->inner) {
      pending.push_back(bind->inner);
    } else if (const auto* choice = boost::get<typing::OrPattern>(&node)) {
      pending.insert(pending.end(), choice->alternatives.begin(), choice->alternatives.end());
    } else {
      const auto* constructed = boost::get<typing::ConstructorPattern>(&node);
      if (constructed == nullptr && parts_of(typed.patterns[id]).empty()) return {};
      sorted[constructed != nullptr ? constructed->constructor : 0].push_back(id);
    }
  }
  return sorted;
}

}  // namespace

std::vector<typing::VariableId> variables_of(const typing::Program& typed, typing::PatternId pattern) {
  std::vector<typing::VariableId> found;
  collect_variables(typed, pattern, found);
  return found;
}

ExprId retype(Context& make, VariableId value, Patterns patterns, TypeId type) {
  if (make.type_of(value) == type) return make.use(value);
  const auto sorted = by_constructor(make.typed, std::move(patterns));
  const auto is_mutable = [](const Constructor& each) {
    return std::ranges::any_of(each.fields, &Field::is_mutable);
  };
  const auto& constructors = make.types.constructors(type);
  if (sorted.empty() || constructors.empty() || std::ranges::any_of(constructors, is_mutable))
    return make.cast(make.use(value), type);

  return make.by_constructor(value, type, [&](std::uint32_t index) {
    if (!sorted.contains(index)) return make.add(Unreachable{}, type);
    Construct rebuilt{index};
    for (std::uint32_t field = 0; field < constructors[index].fields.size(); ++field) {
      Patterns inner;
      for (const typing::PatternId outer : sorted.at(index))
        inner.push_back(parts_of(make.typed.patterns[outer])[field]);
      const ExprId projected = make.project(make.use(value), index, field);
      const VariableId part = make.variable(make.type_of(projected));
      rebuilt.arguments.push_back(
          make.let(part, projected, retype(make, part, inner, constructors[index].fields[field].type)));
    }
    return make.add(std::move(rebuilt), type);
  });
}

}  // namespace mincc::mono
