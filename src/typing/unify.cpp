#include "typing/unify.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <set>

#include "typing/instantiate.hpp"

namespace mincc::typing {
namespace {

using Visibility = Declaration::Visibility;

bool has_phantom_parameter(const Declaration& declaration) {
  return std::ranges::count(declaration.variances, Variance{}) > 0;
}

/// Whether the two are equal exactly if their arguments are.
bool same_shape(const Types& types, const Type& a, const Type& b) {
  if (a.kind != b.kind || a.kind == Type::Kind::Rigid || a.arguments.size() != b.arguments.size())
    return false;
  if (a.kind != Type::Kind::Applied) return a.label == b.label;
  return a.declaration == b.declaration && !has_phantom_parameter(types[a.declaration]);
}

/// One walk that prepares a type to be the solution of a variable: it must not contain the variable, and
/// it becomes as old as the variable, so that it is not generalised while the variable is in scope.
class Adoption {
 public:
  Adoption(Types& types, const Solver& solver, TypeId variable)
      : types_(types),
        solver_(solver),
        variable_(variable),
        level_(types[variable].level),
        walk_(types.start_walk()) {}

  /// Returns the type, with any abbreviation that is in the way expanded, or none.
  TypeId adopt(TypeId id) {
    id = types_.resolve(id);
    Type& type = types_[id];
    if (type.level < level_) return id;
    if (type.last_walk == walk_) return type.image;
    TypeId image = adopt_node(id);
    if (!image)
      if (const TypeId expansion = solver_.expand_once(id)) image = adopt(expansion);
    type.last_walk = walk_;
    return type.image = image;
  }

  TypeId escaping;  ///< after a failure: none if it was the occurs check that failed

 private:
  TypeId adopt_node(TypeId id) {
    Type& type = types_[id];
    if (id == variable_) return escaping = {};
    if (type.kind == Type::Kind::Variable) {
      type.level = level_;
      return id;
    }
    const Level birth = type.kind == Type::Kind::Rigid ? type.level
                        : type.declaration             ? types_[type.declaration].level
                                                       : 0;
    if (birth > level_) {
      escaping = id;
      return {};
    }
    if (type.kind == Type::Kind::Rigid) return id;

    boost::container::small_vector<TypeId, 4> arguments;
    bool has_changed = false;
    for (TypeId argument : type.arguments) {
      arguments.push_back(adopt(argument));
      if (!arguments.back()) return {};
      has_changed |= arguments.back() != types_.resolve(argument);
    }
    if (has_changed) return types_.rebuilt(type, {arguments.data(), arguments.size()});
    type.level = types_.level_of_parts(type);
    return id;
  }

  Types& types_;
  const Solver& solver_;
  TypeId variable_;
  Level level_;
  std::uint32_t walk_;
};

class Unification {
 public:
  Unification(Types& types, const Solver& solver) : types_(types), solver_(solver) {}

  std::optional<Clash> unify(TypeId actual, TypeId expected) {
    actual = types_.resolve(actual);
    expected = types_.resolve(expected);
    if (actual == expected) return {};
    Type &a = types_[actual], &b = types_[expected];
    // Of two variables the newer is solved, which keeps chains of links short.
    if (a.kind == Type::Kind::Variable && (b.kind != Type::Kind::Variable || actual > expected))
      return solve(actual, expected);
    if (b.kind == Type::Kind::Variable) return solve(expected, actual);
    if (is_repeated(actual, expected)) return {};
    if (!same_shape(types_, a, b)) {
      if (const TypeId expansion = solver_.expand_once(actual)) return unify(expansion, expected);
      if (const TypeId expansion = solver_.expand_once(expected)) return unify(actual, expansion);
      if (!a.declaration || a.declaration != b.declaration)
        return Clash{Clash::Kind::Different, actual, expected};
    }
    a.is_assumed = b.is_assumed = a.is_assumed && b.is_assumed;
    for (std::size_t i = 0; i < a.arguments.size(); ++i)
      if (const auto clash = unify(a.arguments[i], b.arguments[i])) return clash;
    return {};
  }

 private:
  std::optional<Clash> solve(TypeId variable, TypeId type) {
    Adoption adoption(types_, solver_, variable);
    const TypeId solution = adoption.adopt(type);
    if (solution) {
      types_[variable].kind = Type::Kind::Link;
      types_[variable].target = solution;
      return {};
    }
    if (solver_.expand(type) == variable) return {};
    if (adoption.escaping) return Clash{Clash::Kind::Escape, adoption.escaping, type};
    return Clash{Clash::Kind::Cycle, variable, type};
  }

  /// Types that share parts may be exponentially large as trees. Most are tiny, and need no memory.
  bool is_repeated(TypeId actual, TypeId expected) {
    constexpr int small_type = 100;
    return ++steps_ > small_type && !seen_.emplace(actual, expected).second;
  }

  Types& types_;
  const Solver& solver_;
  int steps_ = 0;
  std::set<std::pair<TypeId, TypeId>> seen_;
};

}  // namespace

TypeId Solver::expand_once(TypeId type) const {
  const DeclarationId id = types_.resolved(type).declaration;
  if (!id || !types_[id].definition) return {};
  const Visibility visibility = types_[id].visibility;
  if (visibility == Visibility::Sealed && sight_ != Sight::Everything) return {};
  if (visibility == Visibility::Library && sight_ == Sight::User) return {};
  return part_of(types_, type, types_[id].definition);
}

TypeId Solver::expand(TypeId type) const {
  type = types_.resolve(type);
  while (types_[type].declaration) {
    const TypeId expansion = expand_once(type);
    if (!expansion) break;
    type = types_.resolve(expansion);
  }
  return type;
}

std::size_t Solver::count_parameters(TypeId type) const {
  std::size_t count = 0;
  for (const Type* arrow = &head(type); arrow->kind == Type::Kind::Arrow; arrow = &head(arrow->arguments[1]))
    count += !arrow->label.is_optional;
  return count;
}

DeclarationId Solver::representation(TypeId type, Declaration::Kind kind) const {
  const DeclarationId id = head(type).declaration;
  if (!id || types_[id].kind != kind) return {};
  return types_[id].visibility == Visibility::Library && sight_ == Sight::User ? DeclarationId() : id;
}

std::optional<Clash> Solver::unify(TypeId actual, TypeId expected) const {
  return Unification(types_, *this).unify(actual, expected);
}

std::optional<Clash> Solver::coerce(TypeId actual, TypeId expected) const {
  const Type &a = head(actual), &b = head(expected);
  if (b.kind == Type::Kind::Variable || a.kind == Type::Kind::Variable) return unify(actual, expected);
  if (!same_shape(types_, a, b)) {
    const Declaration* declaration = a.declaration ? &types_[a.declaration] : nullptr;
    if (declaration && a.declaration != b.declaration && declaration->is_private &&
        declaration->kind == Declaration::Kind::Abstract)
      return coerce(part_of(types_, expand(actual), declaration->definition), expected);
    return unify(actual, expected);
  }
  for (std::size_t i = 0; i < a.arguments.size(); ++i) {
    const bool is_parameter = a.kind == Type::Kind::Arrow && i == 0;
    const Variance variance =
        a.declaration ? types_[a.declaration].variances[i] : Variance{!is_parameter, is_parameter};
    const auto clash = !variance.negative   ? coerce(a.arguments[i], b.arguments[i])
                       : !variance.positive ? coerce(b.arguments[i], a.arguments[i])
                                            : unify(a.arguments[i], b.arguments[i]);
    if (clash) return clash;
  }
  return {};
}

const Declaration& data_declaration(Types& types, TypeId type) {
  const Solver solver(types, Sight::Everything);
  while (types[types.resolved(type).declaration].kind == Declaration::Kind::Abstract)
    type = solver.expand_once(type);
  return types[types.resolved(type).declaration];
}

}  // namespace mincc::typing
