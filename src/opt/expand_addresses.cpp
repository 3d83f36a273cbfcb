// Address expansion: computes each indexed address by instructions of its own, as seldom as it can.
//     x = Ld a[i*4 + 8]; St y, a[i*4 + 16]     becomes
//     t = SLL i, 2; p = Add a, t; x = Ld p[8]; St y, p[16]
// An address is reused while nothing can have moved its object. An index that a loop does not change is
// scaled before the loop. Leaves the edges alone. Linear time, but for the lookups.
#include <map>

#include "blocks/def_use.hpp"
#include "opt/addresses.hpp"
#include "opt/word_builder.hpp"

namespace mincc::opt {
namespace {

using blocks::Label;
using ir::ValueId;

class Expansion {
 public:
  Expansion(blocks::Function& function, bool shifts_are_free)
      : function_(function),
        shifts_are_free_(shifts_are_free),
        definitions_(function),
        dominators_(function),
        loops_(function, dominators_),
        last_eras_(function.blocks.size()) {}

  void run() {
    for (const Label label : function_.labels()) {
      label_ = label;
      era_ = first_era();
      std::vector<ir::Instruction> body;
      body.reserve(function_[label].body.size());
      for (ir::Instruction& instruction : function_[label].body) {
        if (ir::has_address(instruction.opcode) && instruction.access.scale != 0) expand(instruction, body);
        if (ir::effects(instruction).collects) era_ = ++era_count_;
        body.push_back(std::move(instruction));
      }
      function_[label].body = std::move(body);
      last_eras_[label] = era_;
    }
  }

 private:
  /// A stretch of code in which no object moves. They are numbered from 1.
  using Era = std::uint32_t;
  /// A base, or none for just the scaled index; an index; a scale.
  using Key = std::tuple<ValueId, ValueId, std::uint32_t>;
  struct Known {
    ValueId value;
    std::int32_t offset = 0;  ///< that is added in already
    Label block;
    Era era = 0;
  };

  Era first_era() {
    const blocks::Labels& predecessors = function_[label_].predecessors;
    const Era era = predecessors.empty() ? 0 : last_eras_[predecessors.front()];
    const bool agree = std::ranges::all_of(predecessors, [&](Label from) { return last_eras_[from] == era; });
    return era != 0 && agree ? era : ++era_count_;
  }

  bool is_at_hand(const Known& known) const {
    return known.era == era_ && dominators_.dominates(known.block, label_);
  }

  void expand(ir::Instruction& access, std::vector<ir::Instruction>& body) {
    const ValueId index = access.operands.back();
    access.operands.pop_back();
    ValueId& base = access.operands.back();
    Known& address = known_[{base, index, access.access.scale}];
    if (!is_at_hand(address)) {
      WordBuilder builder(function_.values, body);
      builder.location = access.location;
      const Known scaled = scale(index, access.access, builder);
      address = {builder.point_into(base, scaled.value), scaled.offset, label_, era_};
    }
    base = address.value;
    access.access.scale = 0;
    access.access.offset -= address.offset;
  }

  Known scale(ValueId index, const ir::Access& access, WordBuilder& builder) {
    Known& known = known_[{ValueId(), index, access.scale}];
    if (const Label before = place_before_loop(index)) {
      if (known.block == before && known.era == 0) return known;
      WordBuilder early(function_.values, function_[before].body);
      early.location = builder.location;
      const ValueId scaled = early.apply(ir::Opcode::Mul, index, access.scale);
      const std::int32_t offset = shifts_are_free_ ? access.offset : 0;
      return known = {early.apply(ir::Opcode::Add, scaled, offset), offset, before};
    }
    if (shifts_are_free_ || !is_at_hand(known))
      known = {builder.apply(ir::Opcode::Mul, index, access.scale), 0, label_, era_};
    return known;
  }

  /// The way into the innermost loop here, if `index` is defined outside it.
  Label place_before_loop(ValueId index) const {
    const blocks::LoopId loop = loops_.innermost(label_);
    const Label home = definitions_.block(index);
    if (!loop || (home && loops_.contains(loop, home))) return {};
    return way_in(function_, loops_[loop]);
  }

  blocks::Function& function_;
  const bool shifts_are_free_;
  const blocks::Definitions definitions_;  ///< asked only for blocks, which stay true
  const blocks::Dominators dominators_;
  const blocks::Loops loops_;
  IdVector<Label, Era> last_eras_;
  std::map<Key, Known> known_;
  Label label_;
  Era era_ = 0, era_count_ = 0;
};

}  // namespace

Label way_in(const blocks::Function& function, const blocks::Loop& loop) {
  const blocks::Labels& predecessors = function[loop.header].predecessors;
  if (predecessors.size() != loop.latches.size() + 1) return {};
  return *std::ranges::min_element(predecessors);
}

void expand_addresses(blocks::Function& function, bool shifts_are_free) {
  Expansion(function, shifts_are_free).run();
}

}  // namespace mincc::opt
