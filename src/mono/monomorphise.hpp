// Monomorphisation: makes a copy of each polymorphic definition for each type at which it is used.
//     let id x = x in (id 1, id 2.5)
// becomes
//     let id_int (x : int) = x and id_float (x : float) = x in (id_int 1, id_float 2.5)
// A use comes after its definition, so the pass walks each block backwards: by the time it reaches a
// definition it knows all the types wanted, and what nobody wants is never translated.
// On the way, patterns become tests (matching.hpp), and `=`, `compare` and `Hashtbl.hash` become functions
// written for one type (derived.hpp). Linear in the size of its output.
#pragma once

#include "mono/tree.hpp"
#include "typing/tree.hpp"

namespace mincc::mono {

/// The result's types are expanded on demand from those of `typed`, which must outlive it.
Program monomorphise(const typing::Program& typed, const Sources& sources);

}  // namespace mincc::mono
