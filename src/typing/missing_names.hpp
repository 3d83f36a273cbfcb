// What OCaml's library has and ours lacks, so that such a name is not reported as a misspelling.
#pragma once

#include <string_view>

namespace mincc::typing {

bool ocaml_has(std::string_view module, std::string_view name);

}  // namespace mincc::typing
