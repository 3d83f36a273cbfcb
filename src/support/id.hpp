// Typed ids, and the vector and bit set that they index. Trees and graphs refer to their nodes by id, and
// a pass keeps its facts in tables of its own.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

namespace mincc {

/// An index that cannot be mixed up with one of another `Tag`. A default id is "none", and tests false.
template <class Tag>
struct Id {
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t index = none;

  constexpr Id() = default;
  constexpr explicit Id(std::size_t position) : index(static_cast<std::uint32_t>(position)) {}
  constexpr explicit operator bool() const { return index != none; }
  friend constexpr auto operator<=>(Id, Id) = default;
  friend constexpr std::size_t hash_value(Id id) { return id.index; }
};

/// The first `count` ids, for a range-based `for`.
template <class Key>
struct IdRange {
  struct Iterator {
    std::size_t index;
    Key operator*() const { return Key(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };
  std::size_t count;
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count}; }
};

/// With a std::deque as `Storage`, adding an element leaves references to the others valid.
template <class Key, class Element, class Storage = std::vector<Element>>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(std::size_t size, const Element& initial = Element()) : elements_(size, initial) {}

  Key add(Element element) {
    elements_.push_back(std::move(element));
    return Key(elements_.size() - 1);
  }
  decltype(auto) operator[](Key key) { return elements_[key.index]; }
  decltype(auto) operator[](Key key) const { return elements_[key.index]; }
  /// Like `[]`, for a side table whose keys are still being made: grows to hold `key`.
  decltype(auto) grown(Key key) {
    if (key.index >= elements_.size()) elements_.resize(key.index + 1 + elements_.size() / 2);
    return elements_[key.index];
  }

  void reserve(std::size_t capacity) { elements_.reserve(capacity); }
  std::size_t size() const { return elements_.size(); }
  bool empty() const { return elements_.empty(); }
  IdRange<Key> ids() const { return {elements_.size()}; }
  auto begin() { return elements_.begin(); }
  auto end() { return elements_.end(); }
  auto begin() const { return elements_.begin(); }
  auto end() const { return elements_.end(); }

 private:
  Storage elements_;
};

/// A set of ids, a bit each. It grows as needed.
template <class Key>
class IdSet {
 public:
  IdSet() = default;
  explicit IdSet(std::size_t size) : bits_(size) {}

  bool contains(Key key) const { return key.index < bits_.size() && bits_[key.index]; }
  /// Returns whether `key` is new to the set.
  bool insert(Key key) {
    if (contains(key)) return false;
    if (key.index >= bits_.size()) bits_.resize(key.index + 1 + bits_.size() / 2);
    bits_[key.index] = true;
    return true;
  }
  void erase(Key key) {
    if (contains(key)) bits_[key.index] = false;
  }

 private:
  std::vector<bool> bits_;
};

}  // namespace mincc

template <class Tag>
struct std::hash<mincc::Id<Tag>> {
  std::size_t operator()(mincc::Id<Tag> id) const { return id.index; }
};
