// The error for a name that means nothing, with a guess at what went wrong.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

CompileError unbound(const Scope& scope, Space space, const syntax::Path& path);

/// "did you mean ...?", if any of `candidates` is spelt nearly like `name`.
std::vector<std::string> spelling_hints(Name name, const std::vector<Name>& candidates);

/// "value", "module type"...
const char* noun_for(Space space);

}  // namespace mincc::typing
