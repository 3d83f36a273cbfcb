// A typed program as text.
#pragma once

#include <string>
#include <vector>

#include "support/listing.hpp"
#include "typing/tree.hpp"

namespace mincc::typing {

/// `val x : t` for each of the user's top-level variables, for `--emit types`.
Listing print(const Program& program);

struct TypedSpan {
  Location location;
  std::string type;
};

/// The type of each expression and pattern in the user's files, for the explorer.
std::vector<TypedSpan> typed_spans(const Program& program, const Sources& sources);

}  // namespace mincc::typing
