#include "knormal/conversion/arity.hpp"

#include <algorithm>
#include <boost/variant/get.hpp>

namespace mincc::knormal {

Arities::Arities(const mono::Program& program)
    : parameter_counts_(program.variables.size()),
      demands_(program.types.size()),
      arities_(program.types.size(), 1) {
  collect(program);
  // A type's arity makes demands only on its result types, which have lower ids.
  const mono::Types& types = program.types;
  for (std::size_t index = types.size(); index-- > 0;) {
    const mono::TypeId type(index);
    const Demands& demands = demands_[type];
    if (!demands.closures.empty() && !types[type].shared_with)
      arities_[type] = std::ranges::min(demands.closures);
    for (const std::uint32_t parameters : demands.closures)
      if (parameters > arities_[type]) note_call(types, type, parameters, arities_[type]);
    for (const std::uint32_t arguments : demands.calls) note_call(types, type, arities_[type], arguments);
  }
}

std::uint32_t Arities::of_closure(mono::TypeId type) const {
  return type.index < arities_.size() ? arities_[type] : 1;
}

/// Too few arguments make a closure for the rest. Too many go to the closure that comes back.
void Arities::note_call(const mono::Types& types, mono::TypeId type, std::uint32_t arity,
                        std::uint32_t arguments) {
  if (arguments < arity) demands_[types.result(type, arguments)].closures.push_back(arity - arguments);
  if (arguments > arity) demands_[types.result(type, arity)].calls.push_back(arguments - arity);
}

void Arities::collect(const mono::Program& program) {
  IdSet<mono::ExprId> is_not_a_closure;
  for (const mono::Expr& expr : program.exprs) {
    const auto* block = boost::get<mono::Block>(&expr.node);
    if (block == nullptr) continue;
    for (const mono::Definition& definition : block->definitions)
      for (const auto& [variable, value] : definition)
        if (const auto* lambda = boost::get<mono::Lambda>(&program.exprs[value].node); lambda && variable) {
          parameter_counts_[variable] = lambda->parameters.size();
          is_not_a_closure.insert(value);
        }
  }

  for (const mono::Expr& expr : program.exprs) {
    const auto* apply = boost::get<mono::Apply>(&expr.node);
    if (apply == nullptr) continue;
    const mono::Expr& callee = program.exprs[apply->function];
    const auto* use = boost::get<mono::Use>(&callee.node);
    if (use != nullptr && of_name(use->variable) > 0) {
      note_call(program.types, callee.type, of_name(use->variable), apply->arguments.size());
      is_not_a_closure.insert(apply->function);
    } else {
      demands_[callee.type].calls.push_back(apply->arguments.size());
    }
  }

  for (const mono::ExprId id : program.exprs.ids()) {
    if (is_not_a_closure.contains(id)) continue;
    const mono::Expr& expr = program.exprs[id];
    if (const auto* lambda = boost::get<mono::Lambda>(&expr.node))
      demands_[expr.type].closures.push_back(lambda->parameters.size());
    const auto* use = boost::get<mono::Use>(&expr.node);
    if (use != nullptr && of_name(use->variable) > 0 && escaping_.insert(use->variable))
      demands_[expr.type].closures.push_back(of_name(use->variable));
  }
}

}  // namespace mincc::knormal
