// K-normal conversion: names every intermediate value, and flattens data into register-sized slots.
//     let (x, y) = f (a + 1, b) in Some (x * y)
// becomes
//     t = Add a, 1;  x, y = ApplyCls f, t, b;  u = Mul x, y;  yield 1, u
// conversion/layout.hpp decides the slots of each type, and conversion/arity.hpp how many arguments a
// closure takes at once. Linear time.
#pragma once

#include "knormal/tree.hpp"
#include "mono/tree.hpp"

namespace mincc::knormal {

enum class BoundsChecks : bool { Off, On };

/// `source` may gain types on the way.
Program normalise(mono::Program& source, BoundsChecks bounds_checks);

}  // namespace mincc::knormal
