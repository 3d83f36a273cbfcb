#include "typing/compare_declarations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "typing/declarations.hpp"
#include "typing/instantiate.hpp"

namespace mincc::typing {
namespace {

/// Compares the parts of two declarations, with the same rigid variables for the parameters of both.
class Comparison {
 public:
  Comparison(const Scope& scope, DeclarationId actual, DeclarationId wanted)
      : scope_(scope),
        types_(scope.types()),
        actual_(instantiate(types_, actual, scope.level + 1, Type::Kind::Rigid)),
        wanted_(types_.applied(wanted, types_[actual_].arguments)) {}

  bool same(TypeId actual, TypeId wanted) const {
    return !scope_.solver().unify(part_of(types_, actual_, actual), part_of(types_, wanted_, wanted));
  }

  bool same(std::span<const TypeId> actual, std::span<const TypeId> wanted) const {
    const DeclarationId actual_record = inline_record(types_, actual),
                        wanted_record = inline_record(types_, wanted);
    if (actual_record && wanted_record)
      return representation_difference(scope_, actual_record, wanted_record).empty();
    return std::ranges::equal(actual, wanted, [&](TypeId a, TypeId b) { return same(a, b); });
  }

  bool same(const Constructor& actual, const Constructor& wanted) const {
    return same(actual.arguments, wanted.arguments);
  }
  bool same(const Field& actual, const Field& wanted) const {
    return actual.is_mutable == wanted.is_mutable && same(actual.type, wanted.type);
  }

  template <class Member>
  std::string difference(const std::vector<Member>& actual, const std::vector<Member>& wanted,
                         const char* noun) const {
    for (std::size_t i = 0; i < std::min(actual.size(), wanted.size()); ++i) {
      if (actual[i].name != wanted[i].name)
        return fmt::format("{} number {} is {} in one and {} in the other", noun, i + 1,
                           actual[i].name.text(), wanted[i].name.text());
      if (!same(actual[i], wanted[i]))
        return fmt::format("they declare the {} {} differently", noun, actual[i].name.text());
    }
    if (actual.size() == wanted.size()) return "";
    const Member& extra = actual.size() > wanted.size() ? actual[wanted.size()] : wanted[actual.size()];
    return fmt::format("only one has the {} {}", noun, extra.name.text());
  }

 private:
  const Scope& scope_;
  Types& types_;
  TypeId actual_, wanted_;
};

}  // namespace

DeclarationId link_inline_record(Types& types, std::span<const TypeId> copy,
                                 std::span<const TypeId> original) {
  const DeclarationId from = inline_record(types, copy), to = inline_record(types, original);
  if (!from || !to || types[from].definition || from == to) return {};
  types[from].definition = types.applied(to, types[from].parameters);
  return from;
}

std::vector<DeclarationId> link_inline_records(Types& types, DeclarationId copy, DeclarationId original) {
  const std::vector<Constructor>&from = types[copy].constructors, &to = types[original].constructors;
  std::vector<DeclarationId> linked;
  for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i)
    if (const DeclarationId record = link_inline_record(types, from[i].arguments, to[i].arguments))
      linked.push_back(record);
  return linked;
}

std::string representation_difference(const Scope& scope, DeclarationId actual_id, DeclarationId wanted_id) {
  const Declaration &actual = scope.types()[actual_id], &wanted = scope.types()[wanted_id];
  const bool is_hidden = actual.visibility == Declaration::Visibility::Library && scope.sight == Sight::User;
  if (actual.kind != wanted.kind || is_hidden)
    return wanted.kind == Declaration::Kind::Variant ? "only one is a variant" : "only one is a record";
  if (actual.is_private && !wanted.is_private) return "a private type would be revealed";
  const Comparison comparison(scope, actual_id, wanted_id);
  return comparison.difference(actual.constructors, wanted.constructors, "constructor") +
         comparison.difference(actual.fields, wanted.fields, "field");
}

bool same_arguments(const Scope& scope, std::span<const TypeId> actual, std::span<const TypeId> wanted) {
  return Comparison(scope, predefined::exn, predefined::exn).same(actual, wanted);
}

}  // namespace mincc::typing
