// The state of K-normal conversion. Its steps are in expressions.cpp, choices.cpp, functions.cpp and
// primitives.cpp. Each emits the code of an expression, and returns the slots of its value.
#pragma once

#include <string>
#include <unordered_map>

#include "knormal/conversion/arity.hpp"
#include "knormal/conversion/objects.hpp"
#include "knormal/normalise.hpp"

namespace mincc::knormal {

class Converter {
 public:
  Converter(mono::Program& source, BoundsChecks bounds_checks);
  Program run();

 private:
  using Arguments = std::vector<ir::Values>;
  using Contents = Emitter::Contents;

  struct Callee {
    ir::ValueId closure;
    mono::TypeId type;
    std::uint32_t arity;
  };
  struct Comparison {
    ir::Condition condition;
    ir::ValueId left, right;
  };

  const ir::Types& slots(mono::TypeId type) { return layouts_.of(type).slots; }
  mono::TypeId type_of(mono::ExprId expr) const { return source_.exprs[expr].type; }
  template <class Kind>
  const Kind* as(mono::ExprId expr) const {
    return boost::get<Kind>(&source_.exprs[expr].node);
  }

  // expressions.cpp
  ir::Values convert(mono::ExprId id);
  ir::Values convert_node(const mono::Expr& expr);
  Arguments convert_all(const mono::Exprs& exprs);
  BodyId body(mono::ExprId expr);
  ir::Values declare(std::span<const mono::VariableId> variables);
  void define(const mono::Definition& definition);
  ir::Values join(const mono::Join& source, mono::TypeId type);
  ir::Values leave(Exit exit, mono::TypeId type);
  ir::Values reserve(const mono::Reserve& source, mono::TypeId type);
  ir::ValueId text(const std::string& bytes);

  // choices.cpp
  std::optional<Comparison> comparison(const mono::Primitive& primitive);
  ir::Values choose(mono::ExprId condition, const ir::Types& results, const Contents& if_true,
                    const Contents& if_false);
  ir::Values choose_by_parts(const mono::If& condition, const ir::Types& results, const Contents& if_true,
                             const Contents& if_false);
  ir::Values select(const mono::Case& choice, mono::TypeId type);

  // functions.cpp
  void define_functions(const mono::Definition& definition);
  FunctionId function(ir::ValueId self, mono::ExprId lambda);
  FunctionId curried(ir::ValueId self, const Callee& callee, const Arguments& held);
  ir::ValueId closure(mono::ExprId lambda);
  Callee unknown(ir::ValueId closure, mono::TypeId type) const;
  ir::Values apply(const mono::Apply& application);
  ir::Values call(Callee callee, Arguments arguments);
  ir::Values call_c(const mono::CallC& source, mono::TypeId type);

  // primitives.cpp
  ir::Values primitive(const mono::Primitive& source, mono::TypeId type);
  ir::ValueId arithmetic(mono::Operation operation, ir::Values operands, ir::Type result);
  ir::ValueId divide(ir::Opcode opcode, ir::ValueId dividend, ir::ValueId divisor);
  ir::ValueId same(const ir::Values& left, const ir::Values& right);
  ir::Values array_operation(const mono::Primitive& source, const Arguments& arguments, mono::TypeId type);
  void check(ir::Condition condition, ir::ValueId left, ir::ValueId right, mono::VariableId exception);

  mono::Program& source_;
  BoundsChecks bounds_checks_;
  Arities arities_;
  Layouts layouts_;
  Emitter emitter_;
  Objects objects_;

  IdVector<mono::VariableId, ir::Values> values_;
  /// A named function as it is called by name. `values_` has it as a closure of its type's arity.
  IdVector<mono::VariableId, ir::ValueId> named_functions_;
  std::unordered_map<std::string, ir::ValueId> texts_;
  std::unordered_map<Name, ir::ValueId> c_functions_;
  ir::AliasClass outside_world_;
};

}  // namespace mincc::knormal
