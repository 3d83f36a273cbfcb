#include "support/name.hpp"

#include <deque>
#include <unordered_map>

namespace mincc {
namespace {

// The one table that the stages share. It only grows, so no stage can disturb another through it.
struct Interner {
  std::deque<std::string> texts{""};
  std::unordered_map<std::string_view, std::uint32_t> indices{{"", 0}};
};

Interner& interner() {
  static Interner table;
  return table;
}

}  // namespace

Name::Name(std::string_view text) {
  auto& [texts, indices] = interner();
  if (const auto known = indices.find(text); known != indices.end()) {
    index_ = known->second;
    return;
  }
  index_ = static_cast<std::uint32_t>(texts.size());
  indices.emplace(texts.emplace_back(text), index_);
}

std::string_view Name::text() const { return interner().texts[index_]; }

}  // namespace mincc
