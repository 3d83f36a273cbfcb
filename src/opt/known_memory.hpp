// What is known about the contents of memory at one point of a function: the places that were lately read or
// written, with the values that they hold. Only the newest are kept, which bounds the cost of each step, and
// also how long a value is held in a register to save a load.
#pragma once

#include "opt/memory.hpp"

namespace mincc::opt {

class KnownMemory {
 public:
  /// What `place` holds, or none.
  ValueId find(const Place& place) const {
    const auto found = std::ranges::find(facts_, place, &Fact::place);
    return found == facts_.end() ? ValueId() : found->value;
  }

  void learn(const Place& place, ValueId value) {
    if (facts_.size() == capacity) facts_.erase(facts_.begin());
    facts_.push_back({place, value});
  }

  template <class Predicate>
  void forget_if(Predicate is_stale) {
    std::erase_if(facts_, [&](const Fact& fact) { return is_stale(fact.place); });
  }

  /// Keeps what is also true of `other`, for the point where two paths meet.
  void intersect(const KnownMemory& other) {
    std::erase_if(facts_, [&](const Fact& fact) { return other.find(fact.place) != fact.value; });
  }

 private:
  static constexpr std::size_t capacity = 24;
  struct Fact {
    Place place;
    ValueId value;
  };
  std::vector<Fact> facts_;
};

}  // namespace mincc::opt
