// A condition as the set of ways in which its operands may stand to each other. Implication, contradiction
// and conjunction of conditions on the same operands are then operations on bits.
#pragma once

#include "opt/context.hpp"

namespace mincc::opt {

/// One bit each for: equal; the four ways for two integers to differ as signed and as unsigned numbers; and
/// unordered, which is for NaNs.
using Orderings = std::uint8_t;

/// `left condition right`
struct Test {
  Condition condition;
  ValueId left, right;

  friend bool operator==(const Test&, const Test&) = default;
};

/// The test of a Comp, a Select or a Check.
inline Test test_of(const Instruction& instruction) {
  return {instruction.condition, instruction.operands[0], instruction.operands[1]};
}
inline Test test_of(const Exit& exit) { return {exit.condition, exit.operands[0], exit.operands[1]}; }
inline void set_test(Instruction& instruction, const Test& test) {
  instruction.condition = test.condition;
  instruction.operands[0] = test.left;
  instruction.operands[1] = test.right;
}
inline void set_test(Exit& exit, const Test& test) {
  exit.condition = test.condition;
  exit.operands = {test.left, test.right};
}
inline Test swapped(const Test& test) { return {ir::swapped(test.condition), test.right, test.left}; }

/// The test that stands in for one whose outcome is known.
inline Test constant_test(Function& function, bool holds) {
  const ValueId zero = function.values.integer(0);
  return {holds ? Condition::Equal : Condition::NotEqual, zero, zero};
}

/// What holds when control takes the edge from `from` to `to`, if `from` ends in an If.
std::optional<Test> test_on_edge(const Function& function, Label from, Label to);
/// The same for the only edge into a block.
std::optional<Test> test_on_entry(const Function& function, Label label);

Orderings all_orderings(Type type);
Orderings orderings_of(Condition condition, Type type);
/// The condition that holds for just these orderings, if there is one.
std::optional<Condition> condition_for(Orderings orderings, Type type);
/// Whether `condition` holds, if it is settled by knowing that the ordering is one of `possible`.
std::optional<bool> settle(Condition condition, Type type, Orderings possible);

}  // namespace mincc::opt
