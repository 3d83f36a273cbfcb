#include "typing/block.hpp"

#include "typing/hints.hpp"
#include "typing/items.hpp"
#include "typing/let.hpp"
#include "typing/recovery.hpp"

namespace mincc::typing {
namespace {

/// `next` is where the following step, or the result, is.
Entries check_step(Scope& scope, const syntax::Item& step, Location next) {
  if (const auto* let = boost::get<syntax::Let>(&step.node)) return check_let(scope, *let, LetPlace::Block);
  if (const auto* statement = boost::get<syntax::Evaluate>(&step.node)) {
    const ExprId checked = check_statement(scope, statement->value);
    scope.steps->push_back(Evaluate{checked});
    warn_if_misindented(scope, statement->value, next);
    return {};
  }
  // The types of a local module are deeper than the block's result, which therefore cannot mention them.
  ++scope.level;
  return check_item(scope, step);
}

}  // namespace

ExprId check_block(const Goal& goal, const syntax::Block& source, bool recovers) {
  Block block;
  Scope scope = goal.scope;
  scope.steps = &block.steps;
  for (std::size_t i = 0; i < source.steps.size(); ++i) {
    const syntax::Item& step = scope[source.steps[i]];
    const Location next =
        i + 1 < source.steps.size() ? scope[source.steps[i + 1]].location : scope[source.result].location;
    const auto check = [&] { return check_step(scope, step, next); };
    scope.add(recovers ? check_or_recover(scope, step, check) : check());
  }
  block.result = check_expression(scope, source.result, goal.expected);
  if (block.steps.empty()) return block.result;
  return goal.finish(std::move(block), goal.expected.type);
}

}  // namespace mincc::typing
