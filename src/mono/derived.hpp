// Structural operations, written out for each type that needs them, so that nothing looks at a type at run
// time. `=` on `(int * string) list` becomes a loop that compares ints and calls `equal_strings`.
// The results are OCaml's, although the data is not laid out as OCaml's is.
#pragma once

#include <map>

#include "mono/context.hpp"

namespace mincc::mono {

class Derived {
 public:
  explicit Derived(Context& context) : make_(context) {}

  /// `=`, `<>`, `<`, `<=`, `>` or `>=`, at any type.
  ExprId test(Operation comparison, ExprId left, ExprId right);
  ExprId compare(ExprId left, ExprId right) { return relate(Job::Compare, left, right); }
  /// `compare left right = 0`, without the cost of finding which is less.
  ExprId equivalent(ExprId left, ExprId right) { return relate(Job::Equivalent, left, right); }
  ExprId hash(ExprId meaningful, ExprId total, ExprId seed, ExprId value);
  /// Leaves the text of an exception with the runtime.
  ExprId describe(ExprId exception);

  /// The functions that the expressions above call. All exceptions must be known by now.
  Definition define();

 private:
  enum class Job : std::uint8_t {
    Equal,
    Equivalent,
    Compare,  ///< -1, 0 or 1
    Order,    ///< the same, but 2 if a NaN comes first
    Hash,
    Describe,
  };
  static bool is_test(Job job) { return job == Job::Equal || job == Job::Equivalent; }

  struct Request {
    Job job;
    TypeId type;
    VariableId function;
    Location location;
    int depth;
  };

  // derived.cpp
  ExprId call(Job job, TypeId type, Exprs arguments, TypeId result);
  bool is_lazy(TypeId type);
  ExprId is_forced(VariableId suspension);
  ExprId forced_value(VariableId suspension);
  ExprId write(const Request& request);
  ExprId write_describe(VariableId exception);
  ExprId describe_argument(ExprId argument);

  // comparison.cpp
  ExprId relate(Job job, ExprId left, ExprId right);
  ExprId write_relation(Job job, VariableId left, VariableId right);
  ExprId relate_arrays(Job job, VariableId left, VariableId right);
  ExprId relate_data(Job job, VariableId left, VariableId right);
  ExprId sort_key(VariableId value);
  ExprId tie(Job job);
  ExprId unless_tied(Job job, ExprId first, ExprId second);

  // hashing.cpp
  bool is_leaf(TypeId type);
  ExprId mix_leaf(ExprId hash, ExprId leaf);
  ExprId header(std::size_t size, std::int64_t tag);
  ExprId write_visit(VariableId state, VariableId value);
  ExprId visit_array(VariableId state, VariableId array);
  ExprId visit_constructor(VariableId state, VariableId value, std::uint32_t index, std::int64_t tag);
  ExprId visit_later(VariableId state, ExprId part, bool is_last);

  Context& make_;
  std::map<std::pair<Job, TypeId>, VariableId> functions_;
  std::vector<Request> pending_;
  int depth_ = 0;  ///< of the request being written
};

}  // namespace mincc::mono
