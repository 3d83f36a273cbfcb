#include "typing/type_text.hpp"

#include <utility>

namespace mincc::typing {
namespace {

constexpr int max_nodes_shown = 200;

std::string bracketed(bool needs_brackets, const std::string& text) {
  return needs_brackets ? "(" + text + ")" : text;
}

}  // namespace

std::string TypeText::operator()(TypeId type) {
  nodes_left_ = max_nodes_shown;
  return text(type, Position::Anywhere);
}

std::string TypeText::text(TypeId id, Position position) {
  if (--nodes_left_ < 0) return "...";
  id = types_.resolve(id);
  const Type& type = types_[id];
  switch (type.kind) {
    case Type::Kind::Arrow: return bracketed(position != Position::Anywhere, arrow(type));
    case Type::Kind::Tuple:
      return bracketed(position == Position::Component, joined(type.arguments, " * ", Position::Component));
    case Type::Kind::Applied:
      return types_[type.declaration].visibility == Declaration::Visibility::Anonymous
                 ? definition(type, position)
                 : application(type);
    default: return variable(id);
  }
}

std::string TypeText::definition(const Type& type, Position position) {
  const Declaration& declaration = types_[type.declaration];
  std::unordered_map<TypeId, std::string> arguments;
  for (std::size_t i = 0; i < type.arguments.size(); ++i)
    arguments[declaration.parameters[i]] = text(type.arguments[i], Position::Component);
  std::swap(arguments, arguments_);
  const std::string result = text(declaration.definition, position);
  std::swap(arguments, arguments_);
  return result;
}

std::string TypeText::joined(std::span<const TypeId> parts, const char* separator, Position position) {
  std::string result;
  for (TypeId part : parts) {
    if (!result.empty()) result += separator;
    if (nodes_left_ <= 0) return result + "...";
    result += text(part, position);
  }
  return result;
}

std::string TypeText::arrow(const Type& type) {
  TypeId parameter = type.arguments[0];
  std::string result;
  if (type.label.is_optional) {
    result = "?";
    parameter = types_.resolved(parameter).arguments[0];
  }
  if (!type.label.name.empty()) result += type.label.name.string() + ":";
  result += text(parameter, Position::Parameter);
  return result + " -> " + text(type.arguments[1], Position::Anywhere);
}

std::string TypeText::application(const Type& type) {
  const std::string& name = types_[type.declaration].name;
  if (type.arguments.empty()) return name;
  if (type.arguments.size() == 1) return text(type.arguments[0], Position::Component) + " " + name;
  return "(" + joined(type.arguments, ", ", Position::Anywhere) + ") " + name;
}

std::string TypeText::variable(TypeId id) {
  if (arguments_.contains(id)) return arguments_[id];
  const Type& type = types_[id];
  if (type.kind == Type::Kind::Rigid && !type.label.name.empty()) return type.label.name.string();
  const std::size_t number = names_.size();
  const auto [found, is_new] =
      names_.try_emplace(id, marks_weak_ && type.level != generic_level ? "'_" : "'");
  if (is_new) {
    constexpr std::size_t letters = 26;
    found->second += static_cast<char>('a' + number % letters);
    if (number >= letters) found->second += std::to_string(number / letters);
  }
  return found->second;
}

std::string label_text(Label label) {
  return label.name.empty() ? "" : (label.is_optional ? "?" : "~") + label.name.string();
}

}  // namespace mincc::typing
