#include "syntax/builder.hpp"

#include <fmt/format.h>

#include <utility>

#include "support/diagnostic.hpp"
#include "syntax/limits.hpp"

namespace mincc::syntax {

Builder::Builder(Tokens& tokens) : tokens_(tokens) {
  // Nodes are costly to move, and pages that stay untouched cost nothing.
  const std::size_t count = std::min<std::size_t>(tokens.tokens.size(), 1 << 16);
  tree.expressions.reserve(count);
  tree.patterns.reserve(count / 2);
  tree.types.reserve(count / 2);
  tree.items.reserve(count / 4);
}

TypeId Builder::add(Type&& type) { return tree.types.add(std::move(type)); }
PatternId Builder::add(Pattern&& pattern) { return tree.patterns.add(std::move(pattern)); }
ExprId Builder::add(Expr&& expression) { return tree.expressions.add(std::move(expression)); }
ModuleId Builder::add(Module&& module) { return tree.modules.add(std::move(module)); }
ModuleTypeId Builder::add(ModuleType&& type) { return tree.module_types.add(std::move(type)); }
ItemId Builder::add(Item&& item) { return tree.items.add(std::move(item)); }

void Builder::claim_attributes_after(std::uint32_t end, int at_signs, Attributes& owner) {
  claim_attributes(&Location::begin, end, at_signs, owner);
}

void Builder::claim_attributes_before(std::uint32_t begin, Attributes& owner) {
  claim_attributes(&Location::end, begin, 1, owner);
}

void Builder::claim_attributes(std::uint32_t Location::*side, std::uint32_t offset, int at_signs,
                               Attributes& owner) {
  const auto edge = [side](const LooseAttribute& loose) { return loose.gap.*side; };
  auto loose = std::ranges::lower_bound(tokens_.attributes, offset, {}, edge);
  for (; loose != tokens_.attributes.end() && edge(*loose) == offset; ++loose) {
    if (loose->at_signs != at_signs) continue;
    owner.push_back(std::move(loose->attribute));
    loose->at_signs = 0;
  }
}

Builder::Level::Level(Builder& builder, Location location)
    : builder_(builder), deepest_outside_(std::exchange(builder.deepest_, builder.depth_)) {
  builder_.deepen(1, location);
  ++builder_.depth_;
}

Builder::Level::~Level() {
  --builder_.depth_;
  builder_.deepest_ = std::max(builder_.deepest_, deepest_outside_);
}

void Builder::deepen(std::size_t levels, Location location) {
  if (deepest_ + levels > max_nesting)
    throw CompileError({location,
                        fmt::format("this is nested more than {} levels deep", max_nesting),
                        {},
                        {"give names to some of its parts with `let`"}});
  deepest_ += static_cast<int>(levels);
}

}  // namespace mincc::syntax
