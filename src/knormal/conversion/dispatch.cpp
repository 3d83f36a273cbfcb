#include "knormal/conversion/dispatch.hpp"

#include <map>
#include <span>

namespace mincc::knormal {
namespace {

using Range = mono::Case::Range;
using Ranges = std::span<const Range>;

constexpr std::size_t fewest_table_ranges = 5;
constexpr std::uint64_t most_entries_per_range = 16;

std::uint64_t distance(std::int64_t low, std::int64_t high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

bool suits_a_table(Ranges ranges) {
  return ranges.size() >= fewest_table_ranges &&
         distance(ranges.front().low, ranges.back().high) < most_entries_per_range * ranges.size();
}

/// Gives the gaps, which never occur, to their neighbours, and joins neighbours with the same arm.
std::vector<Range> coalesced(const std::vector<Range>& ranges) {
  std::vector<Range> joined;
  for (const Range& range : ranges) {
    if (!joined.empty() && joined.back().arm == range.arm) {
      joined.back().high = range.high;
    } else {
      if (!joined.empty()) joined.back().high = range.low - 1;
      joined.push_back(range);
    }
  }
  return joined;
}

struct Dispatcher {
  Emitter& emitter;
  ir::ValueId subject;
  const ir::Types& results;
  const EmitArm& emit_arm;
  std::map<std::uint32_t, LabelId> shared_arms;

  ir::Type type() const { return emitter.type(subject); }
  ir::ValueId number(std::int64_t n) { return emitter.number(type(), n); }
  ir::ValueId above(std::int64_t low) {
    return low == 0 ? subject : emitter.compute(type(), ir::Opcode::Sub, {subject, number(low)});
  }

  ir::Values arm(std::uint32_t index) {
    if (!shared_arms.contains(index)) return emit_arm(index);
    emitter.end(Jump{shared_arms[index]});
    return emitter.zeros(results);
  }

  ir::Values table(Ranges ranges) {
    Switch jump{emitter.variables(results), above(ranges.front().low), {}, {}, emitter.location};
    std::map<std::uint32_t, std::uint32_t> body_of_arm;
    for (const Range& range : ranges) {
      const auto [entry, is_new] = body_of_arm.try_emplace(range.arm, jump.bodies.size());
      if (is_new) jump.bodies.push_back(emitter.body([&] { return arm(range.arm); }));
      jump.targets.insert(jump.targets.end(), distance(range.low, range.high) + 1, entry->second);
    }
    emitter.add(jump);
    return jump.results;
  }

  /// One comparison tells `inner` from the two ranges around it, which have the same arm.
  ir::Values inside_or_out(Ranges inner, std::uint32_t outer_arm) {
    const auto inside = [&] { return search(inner); };
    const auto outside = [&] { return arm(outer_arm); };
    const std::int64_t low = inner.front().low, high = inner.back().high;
    if (low == high)
      return emitter.branch(results, ir::Condition::Equal, subject, number(low), inside, outside);
    return emitter.branch(results, ir::Condition::BelowEqual, above(low), number(high - low), inside,
                          outside);
  }

  ir::Values search(Ranges ranges) {
    if (ranges.size() == 1) return arm(ranges[0].arm);
    const bool can_use_tables = type() == ir::Type::Int;
    if (can_use_tables && suits_a_table(ranges)) return table(ranges);

    const Ranges inner = ranges.subspan(1, ranges.size() - 2);
    const bool inner_is_table = can_use_tables && suits_a_table(inner);
    const bool inner_is_narrow = inner.size() == 1 && distance(inner[0].low, inner[0].high) <= INT32_MAX;
    if (ranges.front().arm == ranges.back().arm && (inner_is_table || inner_is_narrow))
      return inside_or_out(inner, ranges.front().arm);

    const std::size_t split = inner_is_table ? 1 : ranges.size() / 2;
    const auto lower = [&] { return search(ranges.first(split)); };
    const auto upper = [&] { return search(ranges.subspan(split)); };
    if (split == 1 && ranges[0].low == ranges[0].high)
      return emitter.branch(results, ir::Condition::Equal, subject, number(ranges[0].low), lower, upper);
    return emitter.branch(results, ir::Condition::Less, subject, number(ranges[split].low), lower, upper);
  }
};

}  // namespace

ir::Values dispatch(Emitter& emitter, ir::ValueId subject, std::vector<Range> ranges,
                    const ir::Types& results, const EmitArm& emit_arm) {
  ranges = coalesced(ranges);
  Dispatcher dispatcher{emitter, subject, results, emit_arm};
  std::map<std::uint32_t, int> uses;
  for (const Range& range : ranges)
    if (++uses[range.arm] == 2) dispatcher.shared_arms[range.arm] = emitter.program.new_label();
  if (dispatcher.shared_arms.empty()) return dispatcher.search(ranges);

  Join join{emitter.variables(results), emitter.body([&] { return dispatcher.search(ranges); })};
  for (const auto& shared : dispatcher.shared_arms)
    join.points.push_back({shared.second, {}, emitter.body([&] { return emit_arm(shared.first); })});
  emitter.add(join);
  return join.results;
}

}  // namespace mincc::knormal
