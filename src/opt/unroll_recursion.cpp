// Recursion unrolling: a small recursive function is inlined into itself. Most calls of such a function reach
// a base case at once, and those calls are now never made.
//
//     f n = if n < 2 then n else f (n - 1) + ...
//     becomes     f n = if n < 2 then n else (if n - 1 < 2 then n - 1 else f (n - 2) + ...) + ...
#include "opt/inline_call.hpp"
#include "opt/passes.hpp"
#include "opt/self_calls.hpp"

namespace mincc::opt {

bool unroll_recursion(Function& function, Context& context) {
  constexpr std::size_t greatest_growth = 100;
  std::vector<std::pair<Label, std::size_t>> calls;
  for (const Label label : function.labels())
    for (std::size_t position = function[label].body.size(); position-- > 0;)
      if (is_self_call(function, function[label].body[position])) calls.emplace_back(label, position);
  if (calls.empty() || function.inlining == ir::Inlining::Never ||
      calls.size() * size_of(function) > greatest_growth)
    return false;

  const Function original = function;
  for (const auto& [label, position] : calls) inline_call(function, label, position, original, context);
  blocks::renumber(function);
  return true;
}

}  // namespace mincc::opt
