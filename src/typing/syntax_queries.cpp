#include "typing/syntax_queries.hpp"

#include "support/match.hpp"

namespace mincc::typing {

Name bound_name(const syntax::Tree& tree, syntax::PatternId pattern) {
  const auto& node = tree[pattern].node;
  if (const auto* annotated = boost::get<syntax::AnnotatedPattern>(&node))
    return bound_name(tree, annotated->pattern);
  const auto* variable = boost::get<syntax::VariablePattern>(&node);
  return variable ? variable->name : Name();
}

std::vector<syntax::PatternId> subpatterns(const syntax::Tree& tree, syntax::PatternId pattern) {
  std::vector<syntax::PatternId> found{pattern};
  const auto add = [&](syntax::PatternId part) {
    if (part) found.push_back(part);
  };
  const auto add_all = [&](const std::vector<syntax::PatternId>& parts) {
    found.insert(found.end(), parts.begin(), parts.end());
  };
  for (std::size_t i = 0; i < found.size(); ++i)
    match(
        tree[found[i]].node,  //
        [](const syntax::AnyPattern&) {}, [](const syntax::VariablePattern&) {},
        [](const syntax::Constant&) {}, [](const syntax::RangePattern&) {},
        [&](const syntax::AliasPattern& alias) { add(alias.pattern); },
        [&](const syntax::TuplePattern& tuple) { add_all(tuple.elements); },
        [&](const syntax::ConstructorPattern& constructor) { add(constructor.argument); },
        [&](const syntax::ListPattern& list) {
          add_all(list.elements);
          add(list.tail);
        },
        [&](const syntax::ArrayPattern& array) { add_all(array.elements); },
        [&](const syntax::RecordPattern& record) {
          for (const auto& field : record.fields) add(field.pattern);
        },
        [&](const syntax::OrPattern& choice) { add_all(choice.alternatives); },
        [&](const syntax::AnnotatedPattern& annotated) { add(annotated.pattern); },
        [&](const syntax::LazyPattern& lazy) { add(lazy.pattern); },
        [&](const syntax::ExceptionPattern& exception) { add(exception.pattern); },
        [&](const syntax::OpenPattern& open) { add(open.pattern); });
  return found;
}

bool is_function(const syntax::Tree& tree, syntax::ExprId expr) {
  const auto& node = tree[expr].node;
  if (const auto* annotated = boost::get<syntax::Annotated>(&node))
    return is_function(tree, annotated->value);
  if (const auto* cases = boost::get<syntax::Match>(&node))
    return cases->kind == syntax::Match::Kind::Function;
  const auto* function = boost::get<syntax::Function>(&node);
  return function && (function->parameters.back().pattern || function->parameters.front().pattern ||
                      is_function(tree, function->body));
}

bool is_constructor(const syntax::Tree& tree, syntax::ExprId expr, std::string_view name) {
  const auto* construct = boost::get<syntax::Construct>(&tree[expr].node);
  return construct && !construct->argument && construct->constructor.name == name;
}

std::string_view variable_name(const syntax::Tree& tree, syntax::ExprId expr) {
  const auto* variable = boost::get<syntax::Variable>(&tree[expr].node);
  return variable && variable->path.modules.empty() ? variable->path.name.text() : "";
}

}  // namespace mincc::typing
