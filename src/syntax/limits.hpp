// The largest input that the parser takes. Past these it refuses, with a location.
#pragma once

#include <cstddef>

namespace mincc::syntax {

/// Bounds the height of the tree, and so the stack that every later pass needs. A run of `let`s, of `;`,
/// of list elements or of cases is one level, however long; each operator of `a + b + c` is a level.
constexpr int max_nesting = 50'000;

constexpr std::size_t max_source_bytes = std::size_t{32} << 20;

}  // namespace mincc::syntax
