// Types as OCaml writes them.
#pragma once

#include <string>
#include <unordered_map>

#include "typing/types.hpp"

namespace mincc::typing {

/// Names variables in order of appearance, so one object serves all the types of a message.
class TypeText {
 public:
  /// With `marks_weak`, a variable that is not generic shows as `'_a`.
  explicit TypeText(const Types& types, bool marks_weak = false) : types_(types), marks_weak_(marks_weak) {}

  /// A huge type is cut short with "...".
  std::string operator()(TypeId type);

 private:
  enum class Position { Anywhere, Parameter, Component };

  std::string definition(const Type& type, Position position);
  std::string text(TypeId id, Position position);
  std::string joined(std::span<const TypeId> parts, const char* separator, Position position);
  std::string arrow(const Type& type);
  std::string application(const Type& type);
  std::string variable(TypeId id);

  const Types& types_;
  bool marks_weak_;
  int nodes_left_ = 0;
  std::unordered_map<TypeId, std::string> names_;
  std::unordered_map<TypeId, std::string> arguments_;  ///< for the parameters of the definition being shown
};

/// "~name", "?name", or "" for no label.
std::string label_text(Label label);

}  // namespace mincc::typing
