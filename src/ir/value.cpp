#include "ir/value.hpp"

#include <array>

namespace mincc::ir {

std::string_view type_name(Type type) {
  static constexpr std::array<std::string_view, 4> names{"Int", "Word", "Float", "Ptr"};
  return names[static_cast<std::size_t>(type)];
}

std::size_t ValueTable::Hash::operator()(const Constant& constant) const {
  return (static_cast<std::size_t>(constant.bits) + constant.symbol.index) * 5 +
         static_cast<std::size_t>(constant.type);
}

ValueId ValueTable::constant(Constant constant) {
  const auto [entry, is_new] = constants_.try_emplace(constant);
  if (is_new) entry->second = entries_.add({constant, {}, true});
  return entry->second;
}

}  // namespace mincc::ir
