// Which closures need no object, and the slots that then hold what they capture. flatten.cpp has the reasons.
#pragma once

#include "closure/flow.hpp"
#include "closure/free_variables.hpp"

namespace mincc::closure {

class FlatLayouts {
 public:
  FlatLayouts(const knormal::Program& program, const Flow& flow);

  /// The types of the slots that travel with each closure of `set`, or null if it stays one pointer.
  const ir::Types* slots(SetId set);
  /// The function that `variable` names, if any.
  knormal::FunctionId function_named(ir::ValueId variable) const { return function_[variable]; }
  /// The variables that `function` and the rest of its group need from outside. A flat function is not among
  /// them, but what it needs is.
  const std::vector<ir::ValueId>& captured(knormal::FunctionId function);
  /// For each value in the `captured` variables of a flat function, its position among the slots.
  std::vector<std::size_t> positions(knormal::FunctionId function);

 private:
  struct Layout {
    enum class State : std::uint8_t { Undecided, Open, Flat, Boxed };
    State state = State::Undecided;
    ir::Types slots;
    SetId same_as;  ///< for the later members of a group, the set of the first
  };

  void add_group(const std::vector<knormal::FunctionId>& functions);
  void decide(SetId set);
  std::vector<std::size_t> take_slots(knormal::FunctionId function, ir::Types& available);

  const knormal::Program& program_;
  const Flow& flow_;
  FreeVariables free_;
  IdVector<knormal::FunctionId, knormal::FunctionId> leader_;  ///< the first function of its group
  IdVector<ir::ValueId, knormal::FunctionId> function_;
  IdSet<ir::ValueId> closed_;               ///< the functions that capture nothing as it is
  IdSet<knormal::FunctionId> is_expanded_;  ///< the groups for which `captured` has been worked out
  IdVector<SetId, Layout> layouts_;
};

}  // namespace mincc::closure
