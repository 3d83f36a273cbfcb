// The rules that the parts of the grammar (grammar_*.cpp) use from each other.
//
// No two alternatives share a prefix longer than a qualified name, so nothing large is read twice and
// parsing takes linear time. Operators are read as a flat run and folded afterwards (operators.hpp).
#pragma once

#include "syntax/combinators.hpp"

namespace mincc::syntax::grammar {

#define MINCC_SHARED_RULE(name, Attribute, description)                      \
  inline constexpr x3::rule<struct name##_tag, Attribute> name{description}; \
  BOOST_SPIRIT_DECLARE(decltype(name))

/// Ties a shared rule to `name_def`, and compiles it for the other files.
#define MINCC_DEFINE_SHARED_RULE(name)                                                          \
  BOOST_SPIRIT_DEFINE(name)                                                                     \
  template bool grammar::parse_rule(decltype(name), Iterator&, const Iterator&, const Context&, \
                                    decltype(name)::attribute_type&);

// grammar_name.cpp
MINCC_SHARED_RULE(lower_name, Identifier, "a name that starts with a lowercase letter")
MINCC_SHARED_RULE(upper_name, Identifier, "a name that starts with a capital letter")
MINCC_SHARED_RULE(value_name, Identifier, "a name")
MINCC_SHARED_RULE(constructor_name, Identifier, "a constructor, which starts with a capital letter")
MINCC_SHARED_RULE(module_name, Identifier, "a module name, which starts with a capital letter")
MINCC_SHARED_RULE(value_path, Path, "a name")
MINCC_SHARED_RULE(lower_path, Path, "a name that starts with a lowercase letter")
MINCC_SHARED_RULE(upper_path, Path, "a name that starts with a capital letter")
MINCC_SHARED_RULE(constructor_path, Path, "a constructor")

// grammar_type.cpp
MINCC_SHARED_RULE(type, TypeId, "a type")
MINCC_SHARED_RULE(applied_type, TypeId, "a type")
MINCC_SHARED_RULE(polymorphic_type, TypeId, "a type")

// grammar_declaration.cpp
MINCC_SHARED_RULE(type_parameters, std::vector<TypeParameter>, "type parameters")
MINCC_SHARED_RULE(type_definition, ItemId, "a type definition")
MINCC_SHARED_RULE(exception_definition, ItemId, "an exception definition")
MINCC_SHARED_RULE(external_declaration, ItemId, "an external declaration")

// grammar_pattern.cpp
MINCC_SHARED_RULE(pattern, PatternId, "a pattern")
MINCC_SHARED_RULE(simple_pattern, PatternId, "a pattern")

// grammar_binding.cpp
MINCC_SHARED_RULE(let_definition, ItemId, "`let`")
MINCC_SHARED_RULE(anonymous_function, ExprId, "`fun`")
MINCC_SHARED_RULE(binding_operators, ExprId, "`let*`")

// grammar_expression.cpp
MINCC_SHARED_RULE(sequence, ExprId, "an expression")
MINCC_SHARED_RULE(expression, ExprId, "an expression")

// grammar_atom.cpp
MINCC_SHARED_RULE(simple_expression, ExprId, "an expression")

// grammar_module.cpp
MINCC_SHARED_RULE(module_expression, ModuleId, "a module")
MINCC_SHARED_RULE(applied_module_path, ModuleId, "a module name")
MINCC_SHARED_RULE(module_type, ModuleTypeId, "a module type")
MINCC_SHARED_RULE(module_binding, ItemId, "a module name, which starts with a capital letter")
MINCC_SHARED_RULE(module_declaration, ItemId, "a module name, which starts with a capital letter")

// grammar_item.cpp
MINCC_SHARED_RULE(open_item, ItemId, "`open`")
MINCC_SHARED_RULE(structure, std::vector<ItemId>, "a definition")
MINCC_SHARED_RULE(signature, std::vector<ItemId>, "a declaration")

}  // namespace mincc::syntax::grammar
