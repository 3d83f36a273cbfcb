// Recursion unrolling: a small recursive function is inlined into itself. If it calls itself more than once,
// most of its calls reach a base case at once, so the calls that are left try the base cases first.
//
//     f n = if n < 2 then n else f (n - 1) + ...
//     becomes     f n = if n < 2 then n else (if n - 1 < 2 then n - 1 else f (n - 2) + ...) + ...
#include "blocks/loops.hpp"
#include "opt/inline_call.hpp"
#include "opt/passes.hpp"
#include "opt/self_calls.hpp"
#include "opt/shortcut.hpp"

namespace mincc::opt {
namespace {

constexpr std::size_t greatest_growth = 100, tiny_function = 16;
constexpr int deepest_level = 3;

/// Blocks and positions. Within a block the last comes first, so inlining one call does not move the next.
using SelfCalls = std::vector<std::pair<Label, std::size_t>>;

SelfCalls find_self_calls(const Function& function) {
  SelfCalls calls;
  for (const Label label : function.labels())
    for (std::size_t position = function[label].body.size(); position-- > 0;)
      if (is_self_call(function, function[label].body[position])) calls.emplace_back(label, position);
  return calls;
}

/// A function that works in a loop of its own spends little of its time on calls.
bool has_loop_without(const SelfCalls& calls, const Function& function) {
  const blocks::Loops loops(function, blocks::Dominators(function));
  for (const blocks::LoopId loop : loops.ids())
    if (std::ranges::none_of(calls, [&](const auto& call) { return loops.contains(loop, call.first); }))
      return true;
  return false;
}

bool is_affordable(const SelfCalls& calls, const Function& body) {
  return calls.size() * size_of(body) <= greatest_growth;
}

void inline_at(const SelfCalls& calls, Function& function, const Function& body, const Context& context) {
  for (const auto& [label, position] : calls) inline_call(function, label, position, body, context);
  blocks::renumber(function);
}

}  // namespace

bool unroll_recursion(Function& function, Context& context) {
  const SelfCalls calls = find_self_calls(function);
  if (calls.empty() || function.inlining == ir::Inlining::Never || !is_affordable(calls, function) ||
      has_loop_without(calls, function))
    return false;
  const Function original = function;
  inline_at(calls, function, original, context);
  if (calls.size() == 1 && !blocks::has_cycle(original)) return true;

  // With one call, in a loop, each further level costs only one more copy.
  if (calls.size() == 1 && size_of(original) <= tiny_function)
    for (int level = 1; level < deepest_level; ++level)
      inline_at(find_self_calls(function), function, original, context);

  const SelfCalls left = find_self_calls(function);
  const auto is_itself = [&](SymbolId callee) { return callee == function.symbol; };
  if (const auto shortcut = shortcut_of(original, is_itself, context);
      shortcut && is_affordable(left, *shortcut))
    inline_at(left, function, *shortcut, context);
  return true;
}

}  // namespace mincc::opt
