// Strength reduction of addresses: where a loop's counter moves an address by the same amount each time
// round, a pointer moves by that amount instead.
//     loop: i = Phi 0, j;  x = Ld a[i*4 + 8];  j = Add i, 2     becomes
//     loop: i = Phi 0, j;  p = Phi a, q;  x = Ld p[8];  j = Add i, 2;  q = Add p, 8
// It takes innermost loops that never collect, so no object moves under the pointer. Addresses that differ by
// a constant share a pointer. Leaves the edges alone. Linear time.
#include <map>

#include "blocks/def_use.hpp"
#include "blocks/edit.hpp"
#include "opt/addresses.hpp"
#include "opt/word_builder.hpp"

namespace mincc::opt {
namespace {

using enum ir::Opcode;
using blocks::Label;
using ir::ValueId;

constexpr std::size_t most_pointers = 8, most_terms = 4;

/// `constant + factor * value + ...`, modulo 2^64. Each value is a Phi of the header, or fixed in the loop.
struct Sum {
  std::map<ValueId, std::uint64_t> factors;
  std::uint64_t constant = 0;

  void add(const Sum& other, std::uint64_t times) {
    constant += other.constant * times;
    for (const auto& [value, factor] : other.factors)
      if ((factors[value] += factor * times) == 0) factors.erase(value);
  }
};

class LoopStepper {
 public:
  LoopStepper(blocks::Function& function, const blocks::Definitions& definitions,
              const blocks::Dominators& dominators, const blocks::Loops& loops, blocks::LoopId id)
      : function_(function),
        definitions_(definitions),
        dominators_(dominators),
        loops_(loops),
        id_(id),
        loop_(loops[id]),
        before_(way_in(function, loop_)),
        latch_(loop_.latches.front()) {}

  void run() {
    if (!before_ || loop_.latches.size() != 1 || !find_sums()) return;
    find_counters();
    for (const Label label : loop_.blocks)
      for (ir::Instruction& instruction : function_[label].body)
        if (ir::has_address(instruction.opcode) && instruction.access.scale != 0) reduce(instruction, label);
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    append(function_[before_].body, setup_);
    for (const ir::Instruction& increment : increments_) place_increment(increment);
    append(function_[loop_.header].phis, phis_);
  }

 private:
  struct Counter {
    ValueId first;
    Sum step;
  };
  /// `base` plus a sum of `factors`, which is halved if the flag is set.
  using Stream = std::tuple<ValueId, std::map<ValueId, std::uint64_t>, bool>;

  bool is_fixed(ValueId value) const {
    const Label home = definitions_.block(value);
    return !home || !loops_.contains(id_, home);
  }

  std::optional<Sum> sum_of(ValueId value) const {
    if (const auto constant = function_.values.as_constant(value))
      return Sum{.constant = static_cast<std::uint64_t>(constant->bits)};
    if (is_fixed(value)) return Sum{{{value, 1}}};
    const auto found = sums_.find(value);
    return found == sums_.end() ? std::nullopt : std::optional(found->second);
  }

  std::optional<Sum> evaluate(const ir::Instruction& instruction) const {
    const ir::Opcode opcode = instruction.opcode;
    if (opcode != Add && opcode != Sub && opcode != Mul && opcode != SLL) return {};
    auto left = sum_of(instruction.operands[0]);
    const auto right = sum_of(instruction.operands[1]);
    if (!left || !right) return {};
    if (opcode == Add || opcode == Sub) {
      left->add(*right, opcode == Add ? 1 : -1);
      return left->factors.size() <= most_terms ? left : std::nullopt;
    }
    if (!right->factors.empty()) return {};
    Sum product;
    product.add(*left, opcode == Mul ? right->constant : std::uint64_t{1} << right->constant % 64);
    return product;
  }

  /// Returns false if the loop may collect.
  bool find_sums() {
    for (const ir::Instruction& phi : function_[loop_.header].phis)
      sums_[phi.result()] = {{{phi.result(), 1}}};
    for (const Label label : loop_.blocks)
      for (const ir::Instruction& instruction : function_[label].body) {
        if (ir::effects(instruction).collects) return false;
        if (auto sum = evaluate(instruction)) sums_[instruction.result()] = std::move(*sum);
        if (instruction.opcode == SAR && instruction.operands[1] == start_.constant(1))
          halves_[instruction.result()] = instruction.operands[0];
      }
    return true;
  }

  void find_counters() {
    const blocks::Block& header = function_[loop_.header];
    for (const ir::Instruction& phi : header.phis) {
      if (function_.values.type(phi.result()) != ir::Type::Word) continue;
      auto step = sum_of(phi.operands[predecessor_index(header, latch_)]);
      if (!step) continue;
      step->add(sums_[phi.result()], -1);
      if (std::ranges::all_of(step->factors, [&](const auto& term) { return is_fixed(term.first); }))
        counters_[phi.result()] = {phi.operands[predecessor_index(header, before_)], *step};
    }
  }

  /// The value of a sum the first time round, less its constant, and how much it grows each time.
  std::optional<std::pair<Sum, Sum>> progression(const Sum& sum) const {
    Sum first, step;
    for (const auto& [value, factor] : sum.factors) {
      const auto counter = counters_.find(value);
      if (counter == counters_.end() && !is_fixed(value)) return {};
      first.add(*sum_of(is_fixed(value) ? value : counter->second.first), factor);
      if (!is_fixed(value)) step.add(counter->second.step, factor);
    }
    return std::pair(first, step);
  }

  ValueId compute_before_loop(const Sum& sum, bool halved) {
    ValueId total = start_.constant(static_cast<std::int64_t>(sum.constant));
    for (const auto& [value, factor] : sum.factors) {
      const auto times = static_cast<std::int64_t>(factor);
      const bool subtracts = times < 0 && total != start_.constant(0);
      const auto size = static_cast<std::int64_t>(subtracts ? -factor : factor);
      total = start_.apply(subtracts ? Sub : Add, total, start_.apply(Mul, value, size));
    }
    return start_.apply(SAR, total, halved ? 1 : 0);
  }

  ValueId make_pointer(ValueId base, const Sum& first, const Sum& step, bool halved) {
    const ValueId start = start_.point_into(base, compute_before_loop(first, halved));
    const ValueId stride = compute_before_loop(step, halved);
    if (stride == start_.constant(0)) return start;
    const ValueId pointer = function_.values.variable(ir::Type::Word, function_.values.name(base));
    WordBuilder stepper(function_.values, increments_);
    stepper.location = function_[latch_].exit.location;
    const ValueId next = stepper.apply(Add, pointer, stride);
    const bool enters_first = function_[loop_.header].predecessors.front() == before_;
    phis_.push_back({Phi, {pointer}, enters_first ? ir::Values{start, next} : ir::Values{next, start}});
    return pointer;
  }

  void reduce(ir::Instruction& access, Label label) {
    const ValueId index = access.operands.back(), base = access.operands[access.operands.size() - 2];
    // The index of a byte is half of an Int's 2n. Halving does not carry over to sums that wrap, but an
    // index that is used every time round stays in bounds.
    const bool halved =
        halves_.contains(index) && access.access.scale == 1 && dominators_.dominates(label, latch_);
    const auto counted = sum_of(halved ? halves_[index] : index);
    if (!counted || !is_fixed(base)) return;
    Sum bytes;
    bytes.add(*counted, access.access.scale);
    const std::int64_t displacement = static_cast<std::int64_t>(bytes.constant) >> (halved ? 1 : 0);
    const auto terms = progression(bytes);
    if (!terms || displacement < -0x10000 || displacement > 0x10000) return;

    const Stream stream{base, bytes.factors, halved};
    if (!pointers_.contains(stream)) {
      if (pointers_.size() == most_pointers) return;
      start_.location = access.location;
      pointers_[stream] = make_pointer(base, terms->first, terms->second, halved);
    }
    access.operands.pop_back();
    access.operands.back() = pointers_[stream];
    access.access.scale = 0;
    access.access.offset += static_cast<std::int32_t>(displacement);
  }

  /// Just after the pointer's last use, where a processor may be able to do both at once.
  void place_increment(const ir::Instruction& increment) {
    std::vector<ir::Instruction>& body = function_[latch_].body;
    const auto last_use = std::find_if(body.rbegin(), body.rend(), [&](const ir::Instruction& instruction) {
      return std::ranges::count(instruction.operands, increment.operands[0]) > 0;
    });
    body.insert(last_use.base(), increment);
  }

  blocks::Function& function_;
  const blocks::Definitions& definitions_;
  const blocks::Dominators& dominators_;
  const blocks::Loops& loops_;
  const blocks::LoopId id_;
  const blocks::Loop& loop_;
  const Label before_, latch_;
  std::unordered_map<ValueId, Sum> sums_;
  std::unordered_map<ValueId, ValueId> halves_;
  std::unordered_map<ValueId, Counter> counters_;
  std::map<Stream, ValueId> pointers_;
  std::vector<ir::Instruction> setup_, increments_, phis_;
  WordBuilder start_{function_.values, setup_};
};

}  // namespace

void step_pointers(blocks::Function& function) {
  if (!blocks::has_cycle(function)) return;
  const blocks::Definitions definitions(function);
  const blocks::Dominators dominators(function);
  const blocks::Loops loops(function, dominators);
  for (const blocks::LoopId loop : loops.ids())
    if (loops[loop].is_innermost) LoopStepper(function, definitions, dominators, loops, loop).run();
}

}  // namespace mincc::opt
