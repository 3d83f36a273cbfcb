// Rewrites of one instruction or test that look at how its operands were made. `ir::fold` has those that
// need only the operands themselves.
#pragma once

#include "blocks/def_use.hpp"
#include "opt/orderings.hpp"

namespace mincc::opt {

class Algebra {
 public:
  Algebra(Function& function, const blocks::Definitions& definitions, const Context& context)
      : function_(function), definitions_(definitions), context_(context) {}

  /// Puts an instruction in a simpler or more usual form, which may be a Mov. Returns whether that may open
  /// the way for other passes.
  bool simplify(Instruction& instruction, bool is_tail_call);
  /// An equivalent test, nearer to the values that it depends on, and with any constant on the right.
  Test simplify(Test test);

 private:
  struct Sum {
    ValueId variable;
    std::int64_t constant;
  };

  ValueId integer(Type type, std::uint64_t bits);
  std::optional<Sum> as_sum(ValueId value) const;
  bool simplify_arithmetic(Instruction& instruction);
  bool simplify_subtraction(Instruction& instruction);
  bool simplify_float(Instruction& instruction);
  bool simplify_select(Instruction& select);
  bool simplify_address(Instruction& access);
  bool call_directly(Instruction& call, bool is_tail_call);
  ValueId known_field(ValueId object, std::int32_t offset, Type type);
  std::optional<Test> see_through_comparison(const Test& test);
  ValueId value_if(ValueId value, Orderings ordering, std::optional<Test>& compared, int depth);

  Function& function_;
  const blocks::Definitions& definitions_;
  const Context& context_;
};

}  // namespace mincc::opt
