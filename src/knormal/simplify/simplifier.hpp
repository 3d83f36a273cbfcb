// One round of the simplifier. simplify.cpp describes it.
#pragma once

#include <optional>

#include "knormal/simplify/output.hpp"
#include "support/remark.hpp"

namespace mincc::knormal {

class Simplifier {
 public:
  Simplifier(Program& program, Remarks* remarks);

  /// Returns whether another round is likely to pay.
  bool run();

 private:
  /// What copying a statement gives: nothing if control goes on, or else the way that the body ends there.
  using Ending = std::optional<Exit>;

  // simplify.cpp: values, bodies and instructions
  ir::ValueId read(ir::ValueId value);
  ir::Values read(const ir::Values& values);
  ir::Values rename(const ir::Values& variables);
  void bind(const ir::Values& variables, std::span<const ir::ValueId> values);
  Location locate(Location location) const { return site_ ? site_ : location; }
  Exit copy_statements(BodyId body);
  Exit copy_exit(const Exit& exit);
  BodyId copy_body(BodyId body);
  Ending continue_with(Exit exit, const ir::Values& results);
  Ending copy(const ir::Instruction& original);
  ir::ValueId known_result(const ir::Instruction& instruction);
  std::optional<bool> decide(ir::Condition condition, ir::ValueId left, ir::ValueId right);
  void learn(const ir::Instruction& instruction);

  // control.cpp
  Ending copy(const If& branch);
  Ending copy(const Switch& choice);
  Ending copy(const Join& join);
  Ending copy(const Try& attempt);
  Ending emit_nested(Statement statement, const ir::Values& results, std::size_t outer_values);

  // calls.cpp
  Ending copy(const LetRec& group);
  void copy_function(ClosureId id);
  bool should_inline(ClosureId callee, const ir::Instruction& call);
  Ending inline_call(ClosureId callee, const ir::Instruction& call, const ir::Values& results);
  void pass_on_interest(ClosureId callee, const ir::Instruction& call);

  struct Label {
    LabelId replacement;
    int jumps = 0;  ///< to the replacement
  };

  Program& program_;
  Remarks* remarks_;
  Knowledge known_;
  Output output_{program_, known_};
  IdVector<LabelId, Label> labels_;
  IdSet<LabelId> loop_labels_;
  /// Library code that is inlined takes the location of this call, which means more to the user.
  Location site_;
  std::int64_t fuel_;  ///< how much more code may be copied by inlining
};

}  // namespace mincc::knormal
