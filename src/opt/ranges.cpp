// A walk down the dominator tree learns from each definition and each test passed. A loop's Phis are met
// before the values that come round to them, so the walk guesses what they keep from their first values, and
// checks each guess on the way back to the header: a proof by induction. If a guess fails, it is dropped and
// the walk starts again.
#include "opt/ranges.hpp"

#include "opt/known_ranges.hpp"
#include "opt/loop_form.hpp"

namespace mincc::opt {
namespace {

/// The last walk guesses nothing, so it cannot fail.
constexpr int most_walks = 4;

/// Following an edge searches the join's predecessors, so the Phis of a very wide join stay unknown.
bool has_phis_to_follow(const Block& block) {
  constexpr std::size_t widest_followed = 256;
  return !block.phis.empty() && block.predecessors.size() <= widest_followed;
}

/// That a Phi is at least, or at most, some number; or is at most `limit + slack`.
struct Guess {
  enum Kind : std::uint8_t { Low, High, Limit, Start } kind;
  std::size_t phi;
  std::int64_t number;
  ValueId limit;
};

class Walk {
 public:
  using Refuted = IdVector<ValueId, std::uint8_t>;  ///< for a Phi, a bit for each kind of guess

  Walk(const Function& function, const blocks::Dominators& dominators, const blocks::Definitions& definitions,
       Refuted& refuted)
      : function_(function),
        dominators_(dominators),
        definitions_(definitions),
        refuted_(refuted),
        known_(function, dominators),
        incoming_(function.values.size(), {greatest_int, least_int}),
        guesses_(function.blocks.size()) {}

  std::optional<RangeFacts> run() {
    for (const Label label : dominators_.preorder()) visit(label);
    return is_sound_ ? std::optional(std::move(facts_)) : std::nullopt;
  }

 private:
  bool is_int(ValueId value) const { return function_.values.type(value) == Type::Int; }

  void visit(Label label) {
    const Block& block = function_[label];
    known_.enter(label);
    if (const auto test = test_on_entry(function_, label)) known_.assume(*test);
    define_phis(label);
    for (std::size_t position = 0; position < block.body.size(); ++position) {
      const Instruction& instruction = block.body[position];
      if (ir::has_condition(instruction.opcode)) try_to_settle(test_of(instruction), label, position);
      if (instruction.opcode == Opcode::Check) known_.assume(test_of(instruction));
      const bool divides = instruction.opcode == Opcode::Div || instruction.opcode == Opcode::Mod;
      if (divides && is_int(instruction.result()) && known_.interval(instruction.operands[0]).is_natural())
        facts_.natural_divisions.insert(instruction.result());
      known_.define(instruction);
    }
    if (block.exit.kind == ExitKind::If) try_to_settle(test_of(block.exit), label, block.body.size());
    for (const Label target : block.exit.targets)
      if (has_phis_to_follow(function_[target])) follow_edge(label, target);
  }

  void try_to_settle(const Test& test, Label label, std::size_t position) {
    if (const auto holds = known_.outcome(test)) facts_.settled_tests.push_back({label, position, *holds});
  }

  void follow_edge(Label from, Label to) {
    const KnownRanges::Mark before = known_.mark();
    if (const auto test = test_on_edge(function_, from, to)) known_.assume(*test);
    const std::size_t index = blocks::predecessor_index(function_[to], from);
    if (to <= from) {
      for (const Guess& guess : guesses_[to]) check(guess, function_[to].phis[guess.phi], index);
    } else {
      for (const Instruction& phi : function_[to].phis)
        if (is_int(phi.result()))
          incoming_[phi.result()] = incoming_[phi.result()].hull(known_.interval(phi.operands[index]));
    }
    known_.forget_since(before);
  }

  void define_phis(Label label) {
    const Block& block = function_[label];
    if (!has_phis_to_follow(block)) return;
    const auto comes_round = [&](Label predecessor) { return predecessor >= label; };
    const std::size_t latches = std::ranges::count_if(block.predecessors, comes_round);
    const auto is_latch = [&](Label predecessor) { return dominators_.dominates(label, predecessor); };
    if (latches != 0 && std::ranges::count_if(block.predecessors, is_latch) != std::ptrdiff_t(latches))
      return;
    for (std::size_t index = 0; index < block.phis.size(); ++index) {
      const ValueId result = block.phis[index].result();
      if (!is_int(result)) continue;
      if (latches == 0)
        known_.assume_within(result, incoming_[result]);
      else
        make_guesses(label, index, block.predecessors.size() - latches == 1);
    }
  }

  /// The sign of the constants that are added to a Phi on its ways round; 0 if there are none.
  int direction(const Instruction& phi) const {
    for (const ValueId operand : phi.operands)
      if (const Instruction* sum = definitions_.made_by(Opcode::Add, operand);
          sum && sum->operands[0] == phi.result())
        if (const auto step = integer_value(function_, sum->operands[1])) return *step > 0 ? 1 : -1;
    return 0;
  }

  void make_guesses(Label header, std::size_t index, bool has_one_way_in) {
    const Block& block = function_[header];
    const Instruction& phi = block.phis[index];
    const Interval first = incoming_[phi.result()];
    const int sign = direction(phi);
    if (sign >= 0 && first.low >= -1)
      guess(header, {Guess::Low, index, sign > 0 ? first.low : std::min<std::int64_t>(first.low, 0)});
    if (sign < 0 && first.high != greatest_int) guess(header, {Guess::High, index, first.high});
    if (!has_one_way_in) return;

    const ValueId start =
        phi.operands[std::ranges::min_element(block.predecessors) - block.predecessors.begin()];
    if (sign < 0 && !function_.values.is_constant(start)) guess(header, {Guess::Start, index, 0, start});
    if (sign != 0) guess_from_latch(header, index, start, sign);
  }

  /// A loop that tests its counter only at the bottom stays within the limit of that test, if it starts
  /// there.
  void guess_from_latch(Label header, std::size_t index, ValueId start, int sign) {
    const Block& block = function_[header];
    const auto latch = std::ranges::max_element(block.predecessors);
    const ValueId counter = block.phis[index].result(),
                  next = block.phis[index].operands[latch - block.predecessors.begin()];
    auto again = test_to_go_round(function_, *latch, header);
    if (!again) return;
    if (again->left != counter && again->left != next) again = swapped(*again);
    const ValueId limit = again->right;
    if ((again->left != counter && again->left != next) ||
        (definitions_.block(limit) && definitions_.block(limit) >= header))
      return;

    const bool stops_short = again->left == next && again->condition != Condition::LessEqual &&
                             again->condition != Condition::GreaterEqual;
    const std::int64_t slack = stops_short ? -1 : 0;
    if (sign > 0 && known_.is_at_most(start, limit, slack))
      guess(header, {Guess::Limit, index, slack, limit});
    if (sign < 0 && known_.is_at_most(limit, start, slack))
      guess(header, {Guess::Low, index, known_.interval(limit).low - slack});
  }

  void guess(Label header, const Guess& guess) {
    const ValueId phi = function_[header].phis[guess.phi].result();
    if ((refuted_[phi] >> guess.kind & 1) != 0) return;
    guesses_[header].push_back(guess);
    if (guess.limit)
      known_.assume_at_most(phi, guess.limit, guess.number);
    else
      known_.assume_within(phi, bounds(guess));
  }

  static Interval bounds(const Guess& guess) {
    return guess.kind == Guess::Low ? Interval{guess.number, greatest_int}
                                    : Interval{least_int, guess.number};
  }

  void check(const Guess& guess, const Instruction& phi, std::size_t way_in) {
    const ValueId next = phi.operands[way_in];
    if (guess.limit ? known_.is_at_most(next, guess.limit, guess.number)
                    : bounds(guess).contains(known_.interval(next)))
      return;
    refuted_[phi.result()] |= 1 << guess.kind;
    is_sound_ = false;
  }

  const Function& function_;
  const blocks::Dominators& dominators_;
  const blocks::Definitions& definitions_;
  Refuted& refuted_;
  KnownRanges known_;
  IdVector<ValueId, Interval> incoming_;  ///< for a Phi, what the edges seen so far bring
  IdVector<Label, std::vector<Guess>> guesses_;
  RangeFacts facts_;
  bool is_sound_ = true;
};

}  // namespace

RangeFacts analyse_ranges(const Function& function) {
  const blocks::Dominators dominators(function);
  const blocks::Definitions definitions(function);
  Walk::Refuted refuted(function.values.size(), 0);
  for (int walk = 1;; ++walk) {
    if (walk == most_walks) std::ranges::fill(refuted, UINT8_MAX);
    if (auto facts = Walk(function, dominators, definitions, refuted).run()) return std::move(*facts);
  }
}

}  // namespace mincc::opt
