// What OCaml's library has and ours lacks, so that such a name is not reported as a misspelling.
#pragma once

#include <string_view>

namespace mincc::typing {

bool ocaml_has(std::string_view module, std::string_view name);
/// Whether OCaml 4 had the name, and OCaml 5 has dropped it.
bool ocaml_had(std::string_view module, std::string_view name);

}  // namespace mincc::typing
