// Finds what a name or a path means.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// The meanings of `path`, latest first. There may be none, but its modules must exist.
Entries find_all(const Scope& scope, Space space, const syntax::Path& path);

/// The latest meaning of `path`, or null. Its modules must exist.
Entry* find(const Scope& scope, Space space, const syntax::Path& path);

/// The member of `module` that `scope` sees under `name`, or null.
Entry* find_member(const Scope& scope, const Module& module, Space space, Name name);

/// The latest meaning of `path`; an error if there is none.
Entry& lookup(const Scope& scope, Space space, const syntax::Path& path);

Module* lookup_module(const Scope& scope, const syntax::Path& path);

/// The module `M.N` of the path `M.N.x`, or null if the path is a plain name.
const Module* qualifier(const Scope& scope, const syntax::Path& path);

std::string path_text(const syntax::Path& path);

}  // namespace mincc::typing
