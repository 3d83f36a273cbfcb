// Flow analysis: which functions each variable may hold.
//
// It works as type inference does (Steensgaard's analysis). Wherever a pointer passes from one variable to
// another, the two are put in the same set, and so are the fields, parameters and results of whatever they
// point to. That is less exact than following the direction of the flow, but it takes almost linear time, and
// all the closures that one call can reach end up in one set, for which one representation can be chosen.
#pragma once

#include <map>

#include "knormal/tree.hpp"

namespace mincc::closure {

using SetId = Id<struct SetTag>;

struct FlowSet {
  std::vector<knormal::FunctionId> functions;
  /// Whether its values must stay single pointers, as they are stored, compared or looked into.
  bool is_pinned = false;
};

class Flow {
 public:
  /// Needs K-normal form from before closure conversion.
  explicit Flow(const knormal::Program& program);

  /// These three give none for constants, numbers, and the parts of none.
  SetId set_of(ir::ValueId value) const;
  SetId parameter(SetId callee, std::size_t index) const {
    return find_part(callee, {Role::Parameter, index});
  }
  SetId result(SetId callee, std::size_t index) const { return find_part(callee, {Role::Result, index}); }

  const FlowSet& operator[](SetId set) const { return nodes_[set]; }
  std::size_t size() const { return nodes_.size(); }

 private:
  enum class Role : std::uint8_t { Field, Parameter, Result };
  using Part = std::pair<Role, std::size_t>;
  using Sets = boost::container::small_vector<SetId, 4>;

  struct Node : FlowSet {
    mutable SetId parent;  ///< none for the node that stands for its set
    std::map<Part, SetId> parts;
  };

  SetId find(SetId set) const;
  SetId find_part(SetId set, Part part) const;
  SetId node_of(ir::ValueId value);
  SetId part_of(SetId set, Part part);
  void unite(SetId first, SetId second);
  void flows(ir::ValueId value, SetId target);
  void flows(ir::ValueId value, SetId owner, Part part);
  void pin(ir::ValueId value);

  void visit(knormal::BodyId id, const Sets& yielded);
  void visit(const knormal::LetRec& group);
  void visit(const ir::Instruction& instruction);
  void visit_nested(const knormal::Statement& statement);
  void visit_call(const ir::Instruction& call);

  const knormal::Program& program_;
  IdVector<SetId, Node, std::deque<Node>> nodes_;
  IdVector<ir::ValueId, SetId> node_of_;
  IdVector<knormal::LabelId, const ir::Values*> label_parameters_;
  SetId exceptions_;
};

}  // namespace mincc::closure
