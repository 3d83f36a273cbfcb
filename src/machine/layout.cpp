// Block layout, after Pettis and Hansen: each block starts as a chain of its own, and the edges, busiest
// first, join the end of one chain to the start of another. An edge within a chain falls through. A loop thus
// comes out with its test at the bottom, and cold blocks end up after all the others.
#include "machine/layout.hpp"

#include "blocks/frequency.hpp"

namespace mincc::machine {
namespace {

/// Falling through in place of a jump saves an instruction; in place of a branch, only the turn.
constexpr float jump_bonus = 1.25F;
constexpr std::size_t longest_copy = 4;

class Chains {
 public:
  Chains(const Code& code, const blocks::Loops& loops) : code_(code), loops_(loops) {}

  Layout run() {
    skip_empty_blocks();
    choose_copies();
    for (const Label label : code_.labels()) other_end_[label] = label;
    for (const Edge& edge : edges_by_weight()) join(edge.from, edge.to);

    for (const bool is_cold : {false, true})
      for (const Label label : code_.labels())
        if (is_kept(label) && cold_.contains(label) == is_cold) place_chain(label);
    find_loop_tops();
    return std::move(layout_);
  }

 private:
  struct Edge {
    Label from, to;
    float weight;
  };

  bool is_kept(Label label) const { return layout_.destination[label] == label; }

  void skip_empty_blocks() {
    for (const Label label : code_.labels()) layout_.destination[label] = label;
    for (const Label label : postorder(code_)) {
      const blocks::Block& block = code_.function[label];
      const bool is_empty = std::ranges::all_of(
          code_[label].instructions, [](const Instruction& it) { return it.kind == Kind::Receive; });
      if (label == blocks::entry || !is_empty || block.exit.targets.size() != 1) continue;
      layout_.destination[label] = destination(block.exit.targets[0]);
    }
    for (const Label label : code_.labels()) layout_.destination[label] = destination(label);
  }

  Label destination(Label label) const {
    while (!is_kept(label)) label = layout_.destination[label];
    return label;
  }

  /// A copy saves a jump, and each copy of a Switch is predicted by itself.
  void choose_copies() {
    for (const Label label : code_.labels()) {
      const blocks::Exit& exit = code_.function[label].exit;
      const bool never_falls_through = exit.kind == blocks::ExitKind::Ret ||
                                       exit.kind == blocks::ExitKind::TailCall ||
                                       (exit.kind == blocks::ExitKind::Switch && exit.targets.size() > 1);
      if (never_falls_through && code_[label].instructions.size() <= longest_copy)
        layout_.copied.insert(label);
    }
  }

  std::vector<Edge> edges_by_weight() const {
    std::vector<Edge> edges;
    for (const Label from : code_.labels()) {
      if (!is_kept(from)) continue;
      const blocks::Exit& exit = code_.function[from].exit;
      if (exit.kind == blocks::ExitKind::If) {
        for (const Label target : exit.targets)
          edges.push_back({from, layout_.destination[target], code_[target].frequency});
      } else if (exit.targets.size() == 1 || exit.kind == blocks::ExitKind::Invoke) {
        const Label to = layout_.destination[exit.targets[0]];
        edges.push_back({from, to, layout_.copied.contains(to) ? 0 : code_[from].frequency * jump_bonus});
      }
    }
    std::ranges::stable_sort(edges, std::greater(), &Edge::weight);
    return edges;
  }

  void join(Label from, Label to) {
    if (next_[from] || previous_[to] || other_end_[from] == to) return;
    if (cold_.contains(from) != cold_.contains(to) && from != blocks::entry) return;
    const Label first = other_end_[from], last = other_end_[to];
    next_[from] = to;
    previous_[to] = from;
    other_end_[first] = last;
    other_end_[last] = first;
  }

  void place_chain(Label member) {
    if (placed_.contains(member)) return;
    while (previous_[member]) member = previous_[member];
    for (; member; member = next_[member]) {
      placed_.insert(member);
      layout_.order.push_back(member);
    }
  }

  void find_loop_tops() {
    IdSet<blocks::LoopId> seen(loops_.size());
    for (const Label label : layout_.order) {
      const blocks::LoopId loop = loops_.innermost(label);
      if (loop && loops_[loop].is_innermost && seen.insert(loop) && !cold_.contains(label))
        layout_.loop_tops.insert(label);
    }
  }

  const Code& code_;
  const blocks::Loops& loops_;
  const std::size_t size_ = code_.blocks.size();
  const IdSet<Label> cold_ = blocks::cold_blocks(code_.function);
  IdVector<Label, Label> next_{size_}, previous_{size_};
  IdVector<Label, Label> other_end_{size_};  ///< of the first or last block of a chain
  IdSet<Label> placed_{size_};
  Layout layout_{{}, IdVector<Label, Label>(size_)};
};

}  // namespace

Layout lay_out(const Code& code, const blocks::Loops& loops) { return Chains(code, loops).run(); }

}  // namespace mincc::machine
