// Writes K-normal form one statement after another.
#pragma once

#include <functional>
#include <optional>

#include "knormal/tree.hpp"

namespace mincc::knormal {

class Emitter {
 public:
  /// Emits the statements of a body, and returns what it yields.
  using Contents = std::function<ir::Values()>;

  Program program;
  Location location;  ///< given to what is emitted

  /// After `end`, these two do nothing until the current body is closed.
  void add(Statement statement);
  void end(Exit exit);

  void perform(ir::Instruction instruction);
  ir::ValueId compute(ir::Type type, ir::Instruction instruction);
  ir::ValueId compute(ir::Type type, ir::Opcode opcode, ir::Values operands);

  BodyId body(const Contents& contents);
  ir::Values branch(const ir::Types& results, ir::Condition condition, ir::ValueId left, ir::ValueId right,
                    const Contents& then_contents, const Contents& else_contents);

  ir::Values variables(const ir::Types& types, Name name = {});
  ir::Values zeros(const ir::Types& types);
  ir::ValueId number(ir::Type type, std::int64_t bits) { return program.values.constant({type, bits}); }
  ir::ValueId address(ir::Symbol symbol);
  ir::Type type(ir::ValueId value) const { return program.values.type(value); }

 private:
  std::vector<Statement> statements_;
  std::optional<Exit> exit_;
};

}  // namespace mincc::knormal
