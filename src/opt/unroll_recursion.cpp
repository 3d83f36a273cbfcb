// Recursion unrolling: a small recursive function is inlined into itself. Most calls of such a function reach
// a base case at once, and those calls are now never made.
//
//     f n = if n < 2 then n else f (n - 1) + ...
//     becomes     f n = if n < 2 then n else (if n - 1 < 2 then n - 1 else f (n - 2) + ...) + ...
#include "blocks/loops.hpp"
#include "opt/inline_call.hpp"
#include "opt/passes.hpp"
#include "opt/self_calls.hpp"

namespace mincc::opt {

namespace {

/// A function that works in a loop of its own spends little of its time on calls.
bool has_loop_without_call(const Function& function,
                           const std::vector<std::pair<Label, std::size_t>>& calls) {
  const blocks::Loops loops(function, blocks::Dominators(function));
  for (const blocks::LoopId loop : loops.ids())
    if (std::ranges::none_of(calls, [&](const auto& call) { return loops.contains(loop, call.first); }))
      return true;
  return false;
}

}  // namespace

bool unroll_recursion(Function& function, Context& context) {
  constexpr std::size_t greatest_growth = 100;
  std::vector<std::pair<Label, std::size_t>> calls;
  for (const Label label : function.labels())
    for (std::size_t position = function[label].body.size(); position-- > 0;)
      if (is_self_call(function, function[label].body[position])) calls.emplace_back(label, position);
  if (calls.empty() || function.inlining == ir::Inlining::Never ||
      calls.size() * size_of(function) > greatest_growth || has_loop_without_call(function, calls))
    return false;

  const Function original = function;
  for (const auto& [label, position] : calls) inline_call(function, label, position, original, context);
  blocks::renumber(function);
  return true;
}

}  // namespace mincc::opt
