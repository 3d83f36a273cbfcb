// The walk over the typed tree. Its steps are in expressions.cpp, bindings.cpp and recursion.cpp.
#pragma once

#include <map>
#include <span>

#include "mono/derived.hpp"

namespace mincc::mono {

class Translator {
 public:
  Translator(const typing::Program& typed, const Sources& sources);
  Program run();

 private:
  using Definitions = std::vector<Definition>;
  /// The instances that one run of a binding must define.
  using Targets = std::vector<std::pair<typing::VariableId, VariableId>>;

  template <class Kind>
  const Kind* as(typing::ExprId expr) const {
    return boost::get<Kind>(&typed_.exprs[expr].node);
  }

  // expressions.cpp
  ExprId translate(typing::ExprId id);
  ExprId translate_node(const typing::Expr& expr, TypeId type);
  Exprs translate_all(std::span<const typing::ExprId> exprs);
  ExprId name(const typing::Expr& expr, TypeId type);
  const typing::Expr& unaliased(const typing::Expr& expr) const;
  ExprId application(const typing::Apply& source);
  ExprId external(const typing::External& source, TypeId type, Exprs arguments);
  ExprId function(const typing::Function& source, TypeId type);
  ExprId list(const typing::List& source, TypeId type);
  ExprId record(const typing::Record& source, TypeId type);
  ExprId exception(const typing::ConstructException& source);
  ExprId while_loop(const typing::While& source);
  ExprId for_loop(const typing::For& source);
  ExprId match_expression(const typing::Match& source, TypeId type);
  ExprId cases(VariableId subject, const std::vector<typing::Case>& source, TypeId type,
               std::function<ExprId()> failure);
  ExprId left_to_right(typing::ExprId expr);

  // bindings.cpp
  void find_aliases(const std::vector<typing::Step>& steps);
  Definitions steps(std::span<const typing::Step> source, bool is_top_level);
  Definitions step(const typing::Step& source, bool is_top_level);
  void bind(const typing::Binding& binding, bool may_drop, Definitions& out);
  void bind_each_instance(const typing::Binding& binding, const Targets& targets, Definitions& out);
  void bind_once(const typing::Binding& binding, const Targets& targets, Definitions& out);
  ExprId bound_value(const typing::Binding& binding);
  void destructure(VariableId value, typing::PatternId pattern, const Targets& targets, Definitions& out);
  void destructure_by_match(VariableId value, const typing::Binding& binding, const Targets& targets,
                            Definitions& out);
  Grounding::Choices choices_for(typing::VariableId variable, VariableId instance);
  ExprId effect(typing::ExprId expr, bool is_condition);

  // recursion.cpp
  Definitions bind_recursive(const typing::Let& let, bool may_drop);
  Definitions tie_knots(const Definition& group);

  const typing::Program& typed_;
  Context make_;
  Derived derived_;
  /// For `let g = f` and `let g = an external`, that right-hand side. Uses of `g` go straight to it.
  IdVector<typing::VariableId, typing::ExprId> aliases_;
  bool in_library_ = false;
  /// While the instances of one polymorphic value are made: a cell for each effect in it, so that it runs once.
  std::map<typing::ExprId, VariableId>* effect_cells_ = nullptr;
};

}  // namespace mincc::mono
