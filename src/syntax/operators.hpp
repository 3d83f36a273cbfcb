// Folds a flat run of operands and operators into a tree, by precedence:
//     a  + b  * c  :: d     becomes     (a + (b * c)) :: d
// A run of `,`, of `::` or of `|` becomes one node. Linear time.
#pragma once

#include "syntax/builder.hpp"

namespace mincc::syntax {

/// An operator and the operand on its right.
struct OperatorLink {
  const Token* symbol;
  ExprId operand;
};
ExprId fold_operators(Builder& builder, Location location, ExprId first, std::vector<OperatorLink> links);

/// After `as`, the operand is a variable.
struct PatternLink {
  const Token* symbol;
  PatternId operand;
};
PatternId fold_pattern(Builder& builder, Location location, PatternId first, std::vector<PatternLink> links);

}  // namespace mincc::syntax
