#include "mono/rows.hpp"

#include <algorithm>
#include <map>

#include "mono/patterns.hpp"

namespace mincc::mono {
namespace {

/// A row, with one alternative chosen of any or-pattern that it had for the part tested.
struct Alternative {
  Branch::Member member;
  /// Equal for alternatives that leave the same work to do, as those of `(1 | 2 | 3)` do.
  std::size_t identity;
  std::int64_t low = 0, high = 0;
};

bool is_any(const typing::Program& typed, typing::PatternId pattern) {
  return boost::get<typing::AnyPattern>(&typed.patterns[pattern].node) != nullptr;
}

class Splitter {
 public:
  Splitter(Context& make, VariableId part) : make_(make), part_(part) {}

  Split run(const Rows& rows) {
    next_identity_ = rows.size();
    for (std::size_t index = 0; index < rows.size(); ++index) add_alternatives(rows[index], index);
    std::vector<std::vector<std::size_t>> members = sort_into_ranges();

    std::map<std::vector<std::size_t>, std::uint32_t> branch_of_identities;
    for (std::size_t index = 0; index < members.size(); ++index) {
      std::vector<std::size_t> identities;
      for (const std::size_t member : members[index]) identities.push_back(alternatives_[member].identity);
      const auto [entry, is_new] = branch_of_identities.try_emplace(identities, split_.branches.size());
      split_.ranges[index].arm = entry->second;
      if (!is_new) continue;
      Branch& branch = split_.branches.emplace_back(Branch{split_.ranges[index].low});
      for (const std::size_t member : members[index]) branch.members.push_back(alternatives_[member].member);
    }
    for (const Alternative& alternative : alternatives_)
      if (!alternative.member.head) split_.others.push_back(alternative.member.row);
    return std::move(split_);
  }

 private:
  void add_alternatives(Row row, std::size_t identity) {
    const auto test = std::ranges::find(row.tests, part_, &Row::Test::part);
    if (test == row.tests.end()) return alternatives_.push_back({{std::move(row)}, identity});
    const typing::PatternId id = test->pattern;
    const typing::Pattern& pattern = make_.typed.patterns[id];
    row.tests.erase(test);

    if (const auto* choice = boost::get<typing::OrPattern>(&pattern.node)) {
      for (const typing::PatternId alternative : choice->alternatives) {
        Row chosen = row;
        chosen.require(make_.typed, part_, alternative, 0);
        const bool binds = chosen.bound.size() > row.bound.size();
        add_alternatives(std::move(chosen), binds ? next_identity_++ : identity);
      }
      return;
    }
    const bool looks_inside =
        boost::get<typing::ExceptionPattern>(&pattern.node) != nullptr ||
        !std::ranges::all_of(parts_of(pattern), [&](auto part) { return is_any(make_.typed, part); });
    const auto [low, high] = outcomes(pattern);
    alternatives_.push_back({{std::move(row), id}, looks_inside ? next_identity_++ : identity, low, high});
  }

  std::pair<std::int64_t, std::int64_t> outcomes(const typing::Pattern& pattern) {
    if (const auto* range = boost::get<typing::RangePattern>(&pattern.node))
      return {range->first, range->last};
    std::int64_t key = 0;
    if (const auto* constant = boost::get<typing::Constant>(&pattern.node)) key = key_of(*constant);
    if (const auto* made = boost::get<typing::ConstructorPattern>(&pattern.node)) key = made->constructor;
    if (const auto* array = boost::get<typing::ArrayPattern>(&pattern.node))
      key = std::ssize(array->elements);
    if (const auto* raised = boost::get<typing::ExceptionPattern>(&pattern.node))
      key = make_.exception(raised->exception).constructor;
    return {key, key};
  }

  std::int64_t key_of(const typing::Constant& constant) {
    if (const auto* number = boost::get<std::int64_t>(&constant.value)) return *number;
    const auto [entry, is_new] = constant_keys_.try_emplace(constant.value, split_.constants.size());
    if (is_new) split_.constants.push_back(&constant);
    return entry->second;
  }

  /// Makes a range for each outcome that a row names, and lists the alternatives that allow it.
  std::vector<std::vector<std::size_t>> sort_into_ranges() {
    std::vector<std::int64_t> keys;
    for (const Alternative& alternative : alternatives_)
      if (alternative.member.head)
        for (std::int64_t key = alternative.low;; ++key) {  // only characters have ranges, so they are short
          keys.push_back(key);
          if (key == alternative.high) break;
        }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    for (const std::int64_t key : keys) split_.ranges.push_back({key, key});

    std::vector<std::vector<std::size_t>> members(keys.size());
    for (std::size_t index = 0; index < alternatives_.size(); ++index) {
      const Alternative& alternative = alternatives_[index];
      const bool cares = static_cast<bool>(alternative.member.head);
      const auto first = cares ? std::ranges::lower_bound(keys, alternative.low) : keys.begin();
      const auto last = cares ? std::ranges::upper_bound(keys, alternative.high) : keys.end();
      for (auto key = first; key != last; ++key) members[key - keys.begin()].push_back(index);
    }
    return members;
  }

  Context& make_;
  VariableId part_;
  std::vector<Alternative> alternatives_;
  std::size_t next_identity_ = 0;
  std::map<decltype(typing::Constant::value), std::int64_t> constant_keys_;
  Split split_;
};

}  // namespace

void Row::require(const typing::Program& typed, VariableId part, typing::PatternId pattern,
                  std::size_t position) {
  while (const auto* bind = boost::get<typing::BindPattern>(&typed.patterns[pattern].node)) {
    bound.push_back({bind->variable, part, bind->inner});
    if (!bind->inner) return;
    pattern = bind->inner;
  }
  if (!is_any(typed, pattern))
    tests.insert(tests.begin() + static_cast<std::ptrdiff_t>(position), {part, pattern});
}

bool Row::looks_at(VariableId part) const {
  return std::ranges::find(tests, part, &Test::part) != tests.end();
}

Split split_rows(Context& make, const Rows& rows, VariableId part) { return Splitter(make, part).run(rows); }

}  // namespace mincc::mono
