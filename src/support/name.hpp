// Interned names: equal texts share one copy, so that comparing and hashing a name cost one word.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace mincc {

class Name {
 public:
  /// The empty name.
  Name() = default;
  explicit Name(std::string_view text);

  std::string_view text() const;
  std::string string() const { return std::string(text()); }
  bool empty() const { return index_ == 0; }
  /// Dense, for tables. It depends on the order of interning, so it must not reach the output.
  std::uint32_t index() const { return index_; }

  friend bool operator==(Name, Name) = default;
  friend bool operator==(Name name, std::string_view text) { return name.text() == text; }
  friend std::size_t hash_value(Name name) { return name.index_; }

 private:
  std::uint32_t index_ = 0;
};

}  // namespace mincc

template <>
struct std::hash<mincc::Name> {
  std::size_t operator()(mincc::Name name) const { return name.index(); }
};
