// Compiles a match to a decision tree, which tests each part of the subject at most once.
//     match p with (0, _) -> a | (_, []) -> b | _ -> c
// becomes
//     let x, y = p in case x of 0 -> a | else -> (case y of [] -> b | else -> c)
// The rows that are still possible, each with the tests that it has yet to pass, are split by the first row's
// first test. A row that does not care about that test goes into every branch. This can double the tree at
// each step, so once a budget is spent such rows wait instead at a join point, for the others to fail.
// A case that several leaves reach is a join point too.
#pragma once

#include <span>

#include "mono/context.hpp"

namespace mincc::mono {

struct MatchJob {
  VariableId subject;
  std::vector<typing::PatternId> patterns;
  TypeId type;
  /// These translate a part of the case with the given index. `guard` gives none if there is no guard.
  std::function<ExprId(std::size_t)> guard, body;
  /// What to do if no case matches; empty if one must.
  std::function<ExprId()> failure;
};

ExprId compile_match(Context& make, const MatchJob& job);

}  // namespace mincc::mono
