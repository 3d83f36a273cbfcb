// What all the steps of monomorphisation share: the tree being built, the current instance's types, and the
// instances that the uses met so far demand of each variable.
#pragma once

#include <memory>

#include "mono/builder.hpp"
#include "mono/grounding.hpp"
#include "typing/tree.hpp"

namespace mincc::mono {

class Context : public Builder {
 public:
  /// The constructor of `exn` that stands for a source exception. The first field of a local exception is
  /// a stamp, which tells apart the runs of its declaration.
  struct Exception {
    std::uint32_t constructor = 0;
    VariableId stamp;
    VariableId value;  ///< of a local exception without arguments, made once so that `==` holds
  };

  Context(const typing::Program& typed, const Sources& sources);

  const typing::Program& typed;
  Grounding& grounding() { return *grounding_; }
  TypeId ground(typing::TypeId type) { return grounding_->ground(types, type); }

  /// The instance of `variable` at `type`, which its binder will have to define.
  VariableId demand(typing::VariableId variable, TypeId type);
  const Variables& demands(typing::VariableId variable) const { return demands_[variable]; }
  /// For the binder, once its whole scope is translated.
  Variables take_demands(typing::VariableId variable);
  /// The same for a parameter, which has exactly one instance.
  VariableId take_parameter(typing::VariableId variable, TypeId type);

  VariableId demand_prelude(std::string_view name, TypeId type);
  ExprId call_prelude(std::string_view name, Exprs arguments, TypeId result);
  TypeId prelude_type(std::string_view name, TypeIds arguments = {});

  Exception exception(typing::ExceptionId id);
  /// What the declaration of a local exception must define, once its scope is translated.
  std::vector<Definition> declare_exception(typing::ExceptionId id);
  /// Raises `Match_failure` or `Assert_failure` for the current location.
  ExprId raise_located(std::string_view exception_name, TypeId type);

  /// `value` at another instance of its type scheme. See `Types::share_layout`.
  ExprId cast(ExprId value, TypeId type);

 private:
  Context(const typing::Program& typed, const Sources& sources, const std::shared_ptr<Grounding>& grounding);

  const Sources& sources_;
  std::shared_ptr<Grounding> grounding_;  // the finished program's types go on using it
  IdVector<typing::VariableId, Variables> demands_;
  IdVector<typing::ExceptionId, std::optional<Exception>> exceptions_;
};

}  // namespace mincc::mono
