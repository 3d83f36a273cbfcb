// Where the simplifier writes. It counts the uses of each variable as code is written, and drops the dead
// statements of each body as that is finished, so that sizes and counts are always up to date.
#pragma once

#include "knormal/simplify/knowledge.hpp"

namespace mincc::knormal {

class Output {
 public:
  Output(Program& program, Knowledge& known) : program_(program), known_(known) {}

  /// The unfinished bodies are kept on one stack of statements. A body is all those from some position on.
  std::size_t position() const { return statements_.size(); }
  void emit(Statement statement);
  void add_function(const Group& group, FunctionId function);
  /// Makes a body of the statements from `start` on.
  BodyId finish(std::size_t start, Exit exit);

  /// Counts a use that is not in the code, or with -1, takes one back.
  void count_use(ir::ValueId value, int change);
  /// Drops the results of a nested statement that `is_dropped` selects by index, and what its bodies yield
  /// for them.
  void drop_results(Statement& statement, const std::function<bool(std::size_t)>& is_dropped);

  /// The function being written.
  ClosureId current = main_closure;
  /// Whether a local function was left that is called just once, which another round would inline.
  bool left_work = false;

 private:
  void count(const Statement& statement, int change);
  void count(const Exit& exit, int change);
  bool is_needed(Statement& statement);
  bool is_needed(LetRec& group);
  void discard(BodyId body);

  Program& program_;
  Knowledge& known_;
  std::vector<Statement> statements_;
};

}  // namespace mincc::knormal
