#include "syntax/operators.hpp"

#include <span>
#include <utility>

#include "support/match.hpp"
#include "syntax/desugar.hpp"

namespace mincc::syntax {
namespace {

bool makes_one_node(Precedence precedence) {
  return precedence == Precedence::Comma || precedence == Precedence::Cons;
}

bool groups_leftwards(Precedence precedence) {
  return precedence == Precedence::Compare || precedence == Precedence::Add ||
         precedence == Precedence::Multiply;
}

Precedence tighter(Precedence precedence) { return Precedence(static_cast<int>(precedence) + 1); }

/// Precedence climbing over the links that are still unread.
class OperatorFolder {
 public:
  OperatorFolder(Builder& builder, std::span<const OperatorLink> links) : builder_(builder), unread_(links) {}

  /// Extends `left` with every operator that binds at least as tightly as `loosest`.
  ExprId fold(ExprId left, Precedence loosest) {
    while (next_precedence() >= loosest) left = makes_one_node(next_precedence()) ? run(left) : binary(left);
    return left;
  }

 private:
  Precedence next_precedence() const {
    return unread_.empty() ? Precedence::NotInfix : unread_.front().symbol->precedence;
  }

  ExprId right_operand(Precedence loosest) {
    const ExprId operand = unread_.front().operand;
    unread_ = unread_.subspan(1);
    return fold(operand, loosest);
  }

  ExprId binary(ExprId left) {
    const Token& symbol = *unread_.front().symbol;
    const ExprId right =
        right_operand(groups_leftwards(symbol.precedence) ? tighter(symbol.precedence) : symbol.precedence);
    const Location location = join(builder_.location(left), builder_.location(right));
    return apply_operator(builder_, location, {{}, symbol.name, symbol.location}, {left, right});
  }

  ExprId run(ExprId first) {
    const Precedence precedence = next_precedence();
    std::vector<ExprId> elements{first};
    while (next_precedence() == precedence) elements.push_back(right_operand(tighter(precedence)));
    const ExprId last = elements.back();
    const Location location = join(builder_.location(first), builder_.location(last));
    if (precedence == Precedence::Comma) return builder_.add(Expr{Tuple{std::move(elements)}, location});
    elements.pop_back();
    return builder_.add(Expr{List{std::move(elements), last}, location});
  }

  Builder& builder_;
  std::span<const OperatorLink> unread_;
};

/// The runs of a pattern that are still open, tightest first: `a | b, c :: d`.
class PatternFolder {
 public:
  PatternFolder(Builder& builder, PatternId first) : builder_(builder), cells_{first} {}

  void add(const PatternLink& link) {
    if (link.symbol->is("as"_kind)) return cells_.push_back(aliased(close_all(), link.operand));
    if (link.symbol->is(","_kind)) elements_.push_back(close_list());
    if (link.symbol->is("|"_kind)) alternatives_.push_back(close_tuple());
    cells_.push_back(link.operand);
  }

  PatternId close_all() { return close<OrPattern>(alternatives_, close_tuple()); }

 private:
  PatternId close_list() {
    const PatternId tail = cells_.back();
    cells_.pop_back();
    if (cells_.empty()) return tail;
    const Location location = span(cells_.front(), tail);
    return builder_.add(Pattern{ListPattern{std::exchange(cells_, {}), tail}, location});
  }

  PatternId close_tuple() { return close<TuplePattern>(elements_, close_list()); }

  template <class Kind>
  PatternId close(std::vector<PatternId>& run, PatternId last) {
    if (run.empty()) return last;
    const Location location = span(run.front(), last);
    run.push_back(last);
    return builder_.add(Pattern{Kind{std::exchange(run, {})}, location});
  }

  PatternId aliased(PatternId pattern, PatternId variable) {
    const Identifier name{boost::get<VariablePattern>(builder_.tree[variable].node).name,
                          builder_.location(variable)};
    builder_.deepen(1, name.location);
    return builder_.add(Pattern{AliasPattern{pattern, name}, span(pattern, variable)});
  }

  Location span(PatternId first, PatternId last) const {
    return join(builder_.location(first), builder_.location(last));
  }

  Builder& builder_;
  std::vector<PatternId> cells_, elements_, alternatives_;
};

}  // namespace

ExprId fold_operators(Builder& builder, Location location, ExprId first, std::vector<OperatorLink> links) {
  const auto adds_level = [](const OperatorLink& link) { return !makes_one_node(link.symbol->precedence); };
  builder.deepen(std::ranges::count_if(links, adds_level), location);
  const ExprId whole = OperatorFolder(builder, links).fold(first, Precedence::Assign);
  builder.claim_attributes_after(location.end, 1, builder.tree.expressions[whole].attributes);
  return whole;
}

PatternId fold_pattern(Builder& builder, Location, PatternId first, std::vector<PatternLink> links) {
  if (links.empty()) return first;
  PatternFolder folder(builder, first);
  for (const PatternLink& link : links) folder.add(link);
  return folder.close_all();
}

}  // namespace mincc::syntax
