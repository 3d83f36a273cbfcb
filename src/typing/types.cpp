#include "typing/types.hpp"

#include <algorithm>

namespace mincc::typing {

Types::Types() : argument_storage_(std::make_unique<std::pmr::monotonic_buffer_resource>()) {
  for (const char* name : {"int", "char", "string", "bytes", "float", "int32", "int64", "exn"})
    declare({.name = name});

  const TypeId element = variable(generic_level);
  const auto variant = [&](const char* name, std::vector<Constructor> constructors) {
    return declare(
        {.name = name, .kind = Declaration::Kind::Variant, .constructors = std::move(constructors)});
  };
  declare({.name = "array", .parameters = {element}, .variances = {{.positive = true, .negative = true}}});
  variant("bool", {{Name("false")}, {Name("true")}});
  variant("unit", {{Name("()")}});
  variant("list", {{Name("[]")}, {Name("::"), {element}}});
  variant("option", {{Name("None")}, {Name("Some"), {element}}});
  for (DeclarationId container : {predefined::list, predefined::option}) {
    (*this)[container].parameters = {element};
    (*this)[container].variances = {{.positive = true}};
  }
  (*this)[predefined::list].constructors[1].arguments.push_back(applied(predefined::list, element));
}

TypeId Types::variable(Level level, Name name) {
  nodes_.push_back({.level = level, .label = {name}});
  return TypeId(nodes_.size() - 1);
}

TypeId Types::arrow(TypeId parameter, TypeId result, Label label) {
  const TypeId arguments[] = {parameter, result};
  return rebuilt({.kind = Type::Kind::Arrow, .label = label}, arguments);
}

TypeId Types::tuple(std::span<const TypeId> components) {
  return rebuilt({.kind = Type::Kind::Tuple}, components);
}

TypeId Types::applied(DeclarationId declaration, std::span<const TypeId> arguments) {
  return rebuilt({.kind = Type::Kind::Applied, .declaration = declaration}, arguments);
}

TypeId Types::rebuilt(Type model, std::span<const TypeId> arguments) {
  model.arguments = {};
  if (!arguments.empty()) {
    auto* stored = static_cast<TypeId*>(argument_storage_->allocate(arguments.size_bytes(), alignof(TypeId)));
    std::uninitialized_copy(arguments.begin(), arguments.end(), stored);
    model.arguments = {stored, arguments.size()};
  }
  model.level = level_of_parts(model);
  model.last_walk = 0;
  nodes_.push_back(model);
  return TypeId(nodes_.size() - 1);
}

DeclarationId Types::declare(Declaration declaration) {
  declarations_.push_back(std::move(declaration));
  return DeclarationId(declarations_.size() - 1);
}

Level Types::level_of_parts(const Type& node) const {
  Level level = node.kind == Type::Kind::Applied ? (*this)[node.declaration].level : 0;
  for (TypeId argument : node.arguments) level = std::max(level, resolved(argument).level);
  return level;
}

}  // namespace mincc::typing
