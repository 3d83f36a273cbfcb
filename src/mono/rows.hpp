// The rows of a match that is being compiled, and how one test sorts them into branches.
#pragma once

#include "mono/context.hpp"

namespace mincc::mono {

/// What remains of one case, or of one alternative in it.
struct Row {
  struct Test {
    VariableId part;
    typing::PatternId pattern;  ///< never a variable or `_`
  };
  struct Bound {
    typing::VariableId variable;
    VariableId part;
    typing::PatternId inner;  ///< of `inner as variable`
  };
  struct Stamp {
    VariableId found, wanted;
  };

  std::size_t case_index = 0;
  boost::container::small_vector<Test, 3> tests;
  boost::container::small_vector<Bound, 3> bound;
  std::vector<Stamp> stamps;  ///< of the local exceptions that it names

  /// Adds the demand that `part` match `pattern`, to be tested at `position` among the others.
  void require(const typing::Program& typed, VariableId part, typing::PatternId pattern,
               std::size_t position);
  bool looks_at(VariableId part) const;
};
using Rows = std::vector<Row>;

/// The rows that remain for some outcomes of a test.
struct Branch {
  struct Member {
    Row row;
    typing::PatternId head;  ///< the pattern that it had for the part tested; none if it did not care
  };
  std::int64_t key = 0;  ///< one of those outcomes
  std::vector<Member> members;
};

/// An outcome is a number, a constructor's index, an array's length, or an index into `constants`.
struct Split {
  std::vector<Case::Range> ranges;  ///< each leads to one of `branches`
  std::vector<Branch> branches;
  std::vector<const typing::Constant*> constants;  ///< the strings or floats that rows name
  Rows others;                                     ///< for the outcomes that no row names
};

Split split_rows(Context& make, const Rows& rows, VariableId part);

}  // namespace mincc::mono
