// From the type checker's types to ground types, under the current choice for each type variable.
#pragma once

#include <map>

#include "mono/types.hpp"
#include "typing/types.hpp"

namespace mincc::mono {

class Grounding {
 public:
  using Choices = std::vector<std::pair<typing::TypeId, TypeId>>;

  /// Gives type variables their ground types for as long as it lives.
  class Scope {
   public:
    Scope(Grounding& grounding, Choices choices);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Grounding& grounding_;
    Choices outer_choices_;
    std::uint32_t outer_epoch_;
  };

  explicit Grounding(const typing::Types& source) : source_(source), known_(source.size()) {}

  /// A variable for which nothing was chosen is unconstrained, and becomes `unit`.
  TypeId ground(Types& types, typing::TypeId type);
  TypeId ground_applied(Types& types, typing::DeclarationId id, TypeIds arguments);
  /// What the variables of `scheme` must be for it to equal `instance`.
  Choices solve(Types& types, typing::TypeId scheme, TypeId instance);
  /// The constructors of a record or variant.
  std::vector<Constructor> expand(Types& types, TypeId type);

 private:
  struct Known {
    TypeId chosen;  ///< for a variable
    TypeId ground;  ///< valid during `epoch`
    std::uint32_t epoch = 0;
  };
  using Seen = std::vector<typing::TypeId>;

  Choices parameters_as(const typing::Declaration& declaration, const TypeIds& arguments) const;
  void solve(Types& types, typing::TypeId scheme, TypeId instance, Seen& seen, Choices& choices);
  const TypeIds& arguments_of(Types& types, typing::DeclarationId abbreviation, TypeId instance);

  const typing::Types& source_;
  IdVector<typing::TypeId, Known> known_;
  std::uint32_t epoch_ = 1, epoch_count_ = 1;
  std::map<std::pair<typing::DeclarationId, TypeIds>, TypeId> expansions_;
  std::map<std::pair<typing::DeclarationId, TypeId>, TypeIds> contractions_;
};

}  // namespace mincc::mono
