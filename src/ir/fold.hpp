// What instructions compute, as far as the compiler can tell without running the program.
#pragma once

#include "ir/symbol.hpp"

namespace mincc::ir {

/// Whether `left condition right` holds, if that is known.
std::optional<bool> decide(Condition condition, ValueId left, ValueId right, const ValueTable& values);

/// The value that `instruction` is sure to yield, judging by its operands alone, or none: a constant if
/// they are constants, an operand in identities like `x + 0`, a field of an immutable static object.
ValueId fold(const Instruction& instruction, ValueTable& values, const Symbols& symbols);

}  // namespace mincc::ir
