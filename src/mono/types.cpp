#include "mono/types.hpp"

#include <algorithm>

namespace mincc::mono {

std::size_t Types::KeyHash::operator()(const Key& key) const {
  const auto& [kind, declaration, arguments] = key;
  std::size_t seed = static_cast<std::size_t>(kind) + std::size_t{16} * declaration;
  boost::hash_range(seed, arguments.begin(), arguments.end());
  return seed;
}

TypeId Types::intern(Kind kind, TypeIds arguments, std::uint32_t declaration) {
  const auto [entry, is_new] = ids_.try_emplace({kind, declaration, arguments}, entries_.size());
  if (is_new) entries_.push_back({{kind, declaration, std::move(arguments)}});
  return entry->second;
}

TypeId Types::result(TypeId function, std::size_t count) const {
  for (; count > 0; --count) function = (*this)[function].arguments[1];
  return function;
}

const std::vector<Constructor>& Types::constructors(TypeId type) {
  Entry& entry = entries_[type.index];
  if (entry.constructors) return *entry.constructors;
  std::vector<Constructor> made;
  if (entry.type.kind == Kind::Tuple) {
    made.emplace_back();
    for (const TypeId part : entry.type.arguments) made[0].fields.push_back({part});
  } else if (entry.type.kind == Kind::Record || entry.type.kind == Kind::Variant) {
    made = expander_(*this, type);
  }
  return entry.constructors.emplace(std::move(made));
}

std::int64_t Types::rank(TypeId type, std::uint32_t constructor) {
  const auto& all = constructors(type);
  return std::count_if(all.begin(), all.begin() + constructor, [&](const Constructor& earlier) {
    return earlier.fields.empty() == all[constructor].fields.empty();
  });
}

std::uint32_t Types::add_exception(Constructor constructor) {
  auto& known = entries_[intern(Kind::Exception).index].constructors;
  if (!known) known.emplace();
  known->push_back(std::move(constructor));
  return known->size() - 1;
}

bool Types::is_enumeration(TypeId type) {
  return (*this)[type].kind == Kind::Variant &&
         std::ranges::all_of(constructors(type), [](const Constructor& each) { return each.fields.empty(); });
}

bool Types::is_wrapper(TypeId type) {
  return (*this)[type].is_unboxed && constructors(type).size() == 1 &&
         constructors(type)[0].fields.size() == 1;
}

TypeId Types::representative(TypeId type) const {
  while ((*this)[type].shared_with && (*this)[type].shared_with != type) type = (*this)[type].shared_with;
  return type;
}

bool Types::share_layout(TypeId first, TypeId second, int depth) {
  constexpr int deepest_value = 64;  // only a nested type goes on for ever
  Type &one = (*this)[first], &other = (*this)[second];
  const TypeId first_class = representative(first), second_class = representative(second);
  if (first_class == second_class || depth > deepest_value) return true;
  if (one.kind != other.kind || one.declaration != other.declaration) return false;
  if (one.arguments.size() != other.arguments.size()) return false;

  (*this)[first_class].shared_with = (*this)[second_class].shared_with = first_class;
  one.must_be_boxed = other.must_be_boxed = true;
  for (std::size_t i = 0; i < one.arguments.size(); ++i)
    share_layout(one.arguments[i], other.arguments[i], depth + 1);
  const auto &these = constructors(first), &those = constructors(second);
  for (std::size_t c = 0; c < these.size(); ++c)
    for (std::size_t f = 0; f < these[c].fields.size(); ++f)
      share_layout(these[c].fields[f].type, those[c].fields[f].type, depth + 1);
  return true;
}

}  // namespace mincc::mono
