// A table for a walk over the dominator tree in preorder: what is put in while visiting a block is found
// again only in the blocks that it dominates.
#pragma once

#include "blocks/dominators.hpp"

namespace mincc::opt {

/// A chained hash table whose entries form a stack, so that leaving a block pops them. A newer entry hides
/// an older one with the same key. `Key` has `==` and `hash()`.
template <class Key, class Value>
class ScopedTable {
 public:
  ScopedTable(const blocks::Dominators& dominators, std::size_t expected_size)
      : dominators_(dominators), buckets_(std::bit_ceil(expected_size + 1), none) {}

  void enter(blocks::Label block) {
    block_ = block;
    while (!entries_.empty() && !dominators_.dominates(entries_.back().block, block)) shrink_to(size() - 1);
  }

  std::size_t size() const { return entries_.size(); }
  /// Takes out the newest entries.
  void shrink_to(std::size_t size) {
    for (; entries_.size() > size; entries_.pop_back())
      buckets_[entries_.back().bucket] = entries_.back().older;
  }

  void insert(const Key& key, const Value& value) {
    const std::uint32_t home = bucket(key);
    entries_.push_back({key, value, block_, home, buckets_[home]});
    buckets_[home] = entries_.size() - 1;
  }

  /// The pointer is good until the next insertion.
  const Value* find(const Key& key) const {
    for (std::uint32_t at = buckets_[bucket(key)]; at != none; at = entries_[at].older)
      if (entries_[at].key == key) return &entries_[at].value;
    return nullptr;
  }

  /// Whether `accept` holds for one of the newest entries with this key, hidden or not.
  template <class Accept>
  bool any_of(const Key& key, Accept accept) const {
    constexpr int most_steps = 12;
    std::uint32_t at = buckets_[bucket(key)];
    for (int step = 0; step < most_steps && at != none; ++step, at = entries_[at].older)
      if (entries_[at].key == key && accept(entries_[at].value)) return true;
    return false;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Entry {
    Key key;
    Value value;
    blocks::Label block;
    std::uint32_t bucket, older;
  };

  std::size_t bucket(const Key& key) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return (key.hash() * golden_ratio >> 32) & (buckets_.size() - 1);
  }

  const blocks::Dominators& dominators_;
  std::vector<std::uint32_t> buckets_;
  std::vector<Entry> entries_;
  blocks::Label block_;
};

/// A key of one value or two.
struct ValuePair {
  ir::ValueId first, second;

  std::uint64_t hash() const { return first.index + std::uint64_t{second.index} * 1000003; }
  friend bool operator==(const ValuePair&, const ValuePair&) = default;
};

}  // namespace mincc::opt
