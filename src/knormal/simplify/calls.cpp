// The simplifier's cases for functions and their calls.
#include <fmt/format.h>

#include "knormal/simplify/cost.hpp"
#include "knormal/simplify/simplifier.hpp"
#include "knormal/walk.hpp"

namespace mincc::knormal {

using ir::ValueId;
using State = Closure::State;

/// A function with one call waits for that call. In a group, a function that calls another first simplifies
/// that, so it is the calls that close a cycle that find their function Open.
Simplifier::Ending Simplifier::copy(const LetRec& original) {
  const GroupId group = known_.groups.add({output_.current, output_.position(), site_});
  output_.emit(LetRec{});
  boost::container::small_vector<ClosureId, 4> needed;
  for (const FunctionId id : original.functions) {
    const Usage usage = known_[program_.functions[id].self].usage;
    const ValueId self = rename({program_.functions[id].self}).front();
    const ClosureId closure = known_.closures.add({id, self, group, State::Waiting, usage.is_called_once()});
    known_[self].closure = closure;
    if (usage.uses > 0 && !usage.is_called_once()) needed.push_back(closure);
  }
  for (const ClosureId closure : needed)
    if (known_.closures[closure].state == State::Waiting) copy_function(closure);
  return {};
}

void Simplifier::copy_function(ClosureId id) {
  Closure& closure = known_.closures[id];
  Group& group = known_.groups[closure.group];
  closure.function = program_.functions.add(program_.functions[closure.function]);
  Function& function = program_.functions[closure.function];
  const ClosureId outer = std::exchange(output_.current, id);
  const Location outer_site = std::exchange(site_, group.site);
  closure.state = State::Open;
  closure.has_user_code = !function.is_library;
  ++group.open_members;

  function.self = closure.self;
  function.location = locate(function.location);
  function.parameters = rename(function.parameters);
  function.body = copy_body(function.body);
  function.is_library = !closure.has_user_code;

  --group.open_members;
  closure.state = State::Done;
  site_ = outer_site;
  output_.current = outer;
  output_.add_function(group, closure.function);
  known_.closures[group.owner].size += closure.size;
  known_.closures[group.owner].has_user_code |= closure.has_user_code;
}

bool Simplifier::should_inline(ClosureId id, const ir::Instruction& call) {
  const Closure& callee = known_.closures[id];
  const CallSite site{callee, arguments_of(call), output_.current};
  if (callee.state == State::Waiting) {
    if (callee.is_called_once && is_worth_moving(site, program_, known_)) return true;
    copy_function(id);
  }
  if (callee.state != State::Done || callee.size >= fuel_ || !is_worth_copying(site, program_, known_))
    return false;
  fuel_ -= callee.size + 1;
  return true;
}

Simplifier::Ending Simplifier::inline_call(ClosureId id, const ir::Instruction& call,
                                           const ir::Values& results) {
  Closure &callee = known_.closures[id], &caller = known_.closures[output_.current];
  const Function& function = program_.functions[callee.function];
  const Name name = program_.values.name(function.self);
  if (remarks_ && caller.has_user_code && !site_ && !name.empty())
    remarks_->push_back({call.location, fmt::format("inlined {}", name.text())});
  caller.has_user_code |= !function.is_library;

  bind(function.parameters, arguments_of(call));
  const Location outer_site = std::exchange(site_, function.is_library ? call.location : Location());
  callee.is_being_inlined = true;
  Exit exit = copy_statements(function.body);
  callee.is_being_inlined = false;
  site_ = outer_site;
  return continue_with(std::move(exit), results);
}

/// An argument that the callee calls is worth knowing here too, as the callee could then be inlined.
void Simplifier::pass_on_interest(ClosureId id, const ir::Instruction& call) {
  const Closure& callee = known_.closures[id];
  if (callee.state != State::Done || callee.is_recursive) return;
  const ir::Values& parameters = program_.functions[callee.function].parameters;
  for (std::size_t index = 0; index < parameters.size(); ++index)
    if (known_[parameters[index]].interest.is_called)
      known_[arguments_of(call)[index]].interest.is_called = true;
}

}  // namespace mincc::knormal
