#include "typing/instantiate.hpp"

#include <boost/container/small_vector.hpp>

#include "support/diagnostic.hpp"

namespace mincc::typing {
namespace {

// Each `let` can double the size of a type, so a few lines can ask for more than any machine holds.
constexpr std::size_t max_nodes_in_a_type = 100'000;
constexpr std::size_t max_nodes_in_all = 16'000'000;

using TypeList = boost::container::small_vector<TypeId, 4>;

TypeId new_variable(Types& types, Level level, Type::Kind kind, Name name) {
  const TypeId variable = types.variable(level, kind == Type::Kind::Rigid ? name : Name());
  types[variable].kind = kind;
  return variable;
}

class Copier {
 public:
  /// At the generic level, the variables that are not given a replacement stay as they are.
  Copier(Types& types, Level level, Type::Kind kind)
      : types_(types), level_(level), kind_(kind), walk_(types.start_walk()), first_node_(types.size()) {}

  TypeId replace(TypeId original, TypeId image) {
    types_[original].last_walk = walk_;
    return types_[original].image = image;
  }

  TypeId copy(TypeId id) {
    id = types_.resolve(id);
    const Type& type = types_[id];
    if (type.level != generic_level) return id;
    if (type.last_walk == walk_) return type.image;
    if (type.kind == Type::Kind::Variable)
      return level_ == generic_level ? id : replace(id, new_variable(types_, level_, kind_, type.label.name));
    TypeList arguments;
    for (TypeId argument : type.arguments) arguments.push_back(copy(argument));
    check_limits();
    return replace(id, types_.rebuilt(type, {arguments.data(), arguments.size()}));
  }

 private:
  void check_limits() const {
    if (types_.size() - first_node_ > max_nodes_in_a_type)
      throw CompileError({}, "a type in this definition is too large: the limit is 100,000 parts");
    if (types_.size() > max_nodes_in_all)
      throw CompileError({}, "the types of this program are too large: the limit is 16,000,000 parts in all");
  }

  Types& types_;
  Level level_;
  Type::Kind kind_;
  std::uint32_t walk_;
  std::size_t first_node_;
};

}  // namespace

TypeId instantiate(Types& types, TypeId scheme, Level level, Type::Kind kind) {
  return Copier(types, level, kind).copy(scheme);
}

TypeId instantiate(Types& types, DeclarationId declaration, Level level, Type::Kind kind) {
  TypeList arguments;
  for (TypeId parameter : types[declaration].parameters)
    arguments.push_back(new_variable(types, level, kind, types[parameter].label.name));
  return types.applied(declaration, {arguments.data(), arguments.size()});
}

TypeId substitute(Types& types, TypeId type, std::span<const TypeId> parameters,
                  std::span<const TypeId> arguments) {
  if (parameters.empty()) return types.resolve(type);
  Copier copier(types, generic_level, Type::Kind::Variable);
  for (std::size_t i = 0; i < parameters.size(); ++i)
    copier.replace(parameters[i], types.resolve(arguments[i]));
  return copier.copy(type);
}

TypeId part_of(Types& types, TypeId whole, TypeId part) {
  const Type& application = types.resolved(whole);
  return substitute(types, part, types[application.declaration].parameters, application.arguments);
}

}  // namespace mincc::typing
