// Questions about the shape of syntax, which need no types.
#pragma once

#include "syntax/tree.hpp"
#include "typing/types.hpp"

namespace mincc::typing {

/// The `x` of the pattern `x` or `(x : t)`; otherwise empty.
Name bound_name(const syntax::Tree& tree, syntax::PatternId pattern);

/// `pattern` and all the patterns inside it.
std::vector<syntax::PatternId> subpatterns(const syntax::Tree& tree, syntax::PatternId pattern);

/// Whether `expr` is a `fun` or a `function`, perhaps annotated.
bool is_function(const syntax::Tree& tree, syntax::ExprId expr);

/// Whether `expr` is the constructor `name` alone, as `true` is.
bool is_constructor(const syntax::Tree& tree, syntax::ExprId expr, std::string_view name);

/// The unqualified name that `expr` consists of; otherwise empty.
std::string_view variable_name(const syntax::Tree& tree, syntax::ExprId expr);

inline Label label_of(syntax::Label label) {
  return {label.name, label.kind == syntax::Label::Kind::Optional};
}

}  // namespace mincc::typing
