// Inlining here is for what only this stage can gain: closures that are never built, and unknown calls that
// become known. Saving the cost of a plain call is left to the inliner on blocks, which knows what is hot.
#include "knormal/simplify/cost.hpp"

#include <algorithm>

namespace mincc::knormal {
namespace {

// How large a function may be for each reason to copy it. The reasons add up.
constexpr int as_small_as_a_call = 7;
constexpr int for_known_function = 260;
constexpr int for_known_data = 6;
constexpr int for_returning_function = 60;
constexpr int for_returning_object = 10;
constexpr int for_returning_array = 16;

/// No function is made larger than this by moving others into it.
constexpr int largest_host = 3000;

int gain_from_argument(ir::ValueId argument, ir::ValueId parameter, const Program& program,
                       Knowledge& known) {
  const Interest interest = known[parameter].interest;
  const Variable& actual = known[argument];
  if (interest.is_called && actual.closure) return for_known_function;
  return interest.is_inspected && (actual.object || program.values.is_constant(argument)) ? for_known_data
                                                                                          : 0;
}

int gain_from_results(const Closure& callee, const Program& program, Knowledge& known) {
  const auto* yield = boost::get<Yield>(&program.bodies[program.functions[callee.function].body].exit);
  int gain = 0;
  for (const ir::ValueId value : yield ? yield->values : ir::Values()) {
    const Variable& result = known[value];
    if (result.closure) gain += for_returning_function;
    if (result.object)
      gain += known.objects[result.object].is_array ? for_returning_array : for_returning_object;
  }
  return gain;
}

}  // namespace

bool is_worth_moving(const CallSite& call, const Program& program, Knowledge& known) {
  const ir::Inlining inlining = program.functions[call.callee.function].inlining;
  if (inlining != ir::Inlining::Default) return inlining == ir::Inlining::Always;
  if (known.closures[call.caller].size > largest_host) return false;
  // A top-level function with one caller is often that caller's rare case, which should not bloat it.
  const bool is_local = known.groups[call.callee.group].owner != main_closure;
  return is_local || call.caller == main_closure ||
         std::ranges::any_of(call.arguments,
                             [&](ir::ValueId argument) { return bool(known[argument].closure); });
}

bool is_worth_copying(const CallSite& call, const Program& program, Knowledge& known) {
  const Function& function = program.functions[call.callee.function];
  if (call.callee.is_recursive || call.callee.is_being_inlined) return false;
  if (function.inlining != ir::Inlining::Default) return function.inlining == ir::Inlining::Always;
  int largest = as_small_as_a_call + gain_from_results(call.callee, program, known);
  for (std::size_t index = 0; index < call.arguments.size(); ++index)
    largest += gain_from_argument(call.arguments[index], function.parameters[index], program, known);
  return call.callee.size <= largest;
}

}  // namespace mincc::knormal
