#include "closure/flat_layout.hpp"

#include <algorithm>

#include "knormal/walk.hpp"

namespace mincc::closure {

using namespace knormal;
using ir::ValueId;

/// More values than this cost more to pass around, and to keep across calls, than one object does.
constexpr std::size_t most_slots = 8;

FlatLayouts::FlatLayouts(const Program& program, const Flow& flow)
    : program_(program),
      flow_(flow),
      free_(find_free_variables(program)),
      leader_(program.functions.size()),
      function_(program.values.size()),
      layouts_(flow.size()) {
  for_each_nested_body(program, program.main, [&](const Body& body) {
    for (const Statement& statement : body.statements)
      if (const auto* group = boost::get<LetRec>(&statement)) add_group(group->functions);
  });
}

/// Comes after the groups that are in scope in this one.
void FlatLayouts::add_group(const std::vector<FunctionId>& functions) {
  std::vector<ValueId>& captured = free_.of_group[functions.front()];
  std::erase_if(captured, [&](ValueId variable) { return closed_.contains(variable); });
  const auto self = [&](FunctionId id) { return program_.functions[id].self; };
  const bool escapes =
      std::ranges::any_of(functions, [&](FunctionId id) { return free_.escaping.contains(self(id)); });
  for (const FunctionId id : functions) {
    leader_[id] = functions.front();
    function_[self(id)] = id;
    if (captured.empty()) closed_.insert(self(id));
    if (captured.empty() || functions.size() == 1) continue;
    // The members use each other's slots, so they must agree.
    Layout& layout = layouts_[flow_.set_of(self(id))];
    if (escapes)
      layout.state = Layout::State::Boxed;
    else if (id != functions.front())
      layout.same_as = flow_.set_of(self(functions.front()));
  }
}

const ir::Types* FlatLayouts::slots(SetId set) {
  if (!set) return nullptr;
  Layout& layout = layouts_[set];
  if (layout.same_as) return slots(layout.same_as);
  // A closure that can hold one of its own set, as a continuation does, has no bound on its size.
  if (layout.state == Layout::State::Open) layout.state = Layout::State::Boxed;
  if (layout.state == Layout::State::Undecided) decide(set);
  return layout.state == Layout::State::Flat ? &layout.slots : nullptr;
}

void FlatLayouts::decide(SetId set) {
  Layout& layout = layouts_[set];
  layout.state = flow_[set].is_pinned ? Layout::State::Boxed : Layout::State::Open;
  for (const FunctionId function : flow_[set].functions) {
    if (layout.state != Layout::State::Open) return;
    const bool is_small = captured(function).size() <= most_slots;
    if (is_small) take_slots(function, layout.slots);
    if (!is_small || layout.slots.size() > most_slots) layout.state = Layout::State::Boxed;
  }
  if (layout.state == Layout::State::Open) layout.state = Layout::State::Flat;
}

const std::vector<ValueId>& FlatLayouts::captured(FunctionId function) {
  const FunctionId leader = leader_[function];
  std::vector<ValueId>& variables = free_.of_group[leader];
  if (is_expanded_.contains(leader)) return variables;
  std::vector<ValueId> expanded;
  for (const ValueId variable : variables) {
    if (function_[variable] && slots(flow_.set_of(variable)))
      std::ranges::copy(captured(function_[variable]), std::back_inserter(expanded));
    else
      expanded.push_back(variable);
  }
  std::ranges::sort(expanded);
  expanded.erase(std::unique(expanded.begin(), expanded.end()), expanded.end());
  is_expanded_.insert(leader);
  return variables = std::move(expanded);
}

std::vector<std::size_t> FlatLayouts::positions(FunctionId function) {
  ir::Types available = *slots(flow_.set_of(program_.functions[function].self));
  return take_slots(function, available);
}

/// The functions of a set share the slots that are `available`. This adds to them if they are too few.
std::vector<std::size_t> FlatLayouts::take_slots(FunctionId function, ir::Types& available) {
  std::vector<std::size_t> taken;
  const auto take = [&](ir::Type type) {
    std::size_t position = 0;
    while (position < available.size() &&
           (available[position] != type || std::ranges::count(taken, position) > 0))
      ++position;
    if (position == available.size()) available.push_back(type);
    taken.push_back(position);
  };
  for (const ValueId variable : captured(function)) {
    take(program_.values.type(variable));
    if (const ir::Types* inner = slots(flow_.set_of(variable))) std::ranges::for_each(*inner, take);
  }
  return taken;
}

}  // namespace mincc::closure
