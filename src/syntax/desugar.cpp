#include "syntax/desugar.hpp"
#include "support/match.hpp"

#include "support/match.hpp"
#include "syntax/explain.hpp"
#include "syntax/literal.hpp"

namespace mincc::syntax {
namespace {

/// The function that an index stands for.
Path indexing_function(const Suffix& suffix) {
  const Token& opener = suffix.dot[1];
  if (suffix.dot->is("<dot op>"_kind)) {
    const char* const brackets = opener.is("("_kind) ? "()" : opener.is("["_kind) ? "[]" : "{}";
    return {{}, Name(suffix.dot->name.string() + brackets), suffix.location};
  }
  if (opener.is("{"_kind)) throw CompileError(unsupported(suffix.location, "Bigarray"));
  return {{Name(opener.is("("_kind) ? "Array" : "String")}, Name("get"), suffix.location};
}

/// Turns the function that reads at an index into the one that writes there. False for any other function.
bool make_setter(Path& function) {
  if (function.name.text().starts_with('.')) {
    function.name = Name(function.name.string() + "<-");
    return true;
  }
  if (function.name != "get") return false;
  function.name = Name("set");
  if (function.modules.front() == "String") function.modules.front() = Name("Bytes");
  return true;
}

[[noreturn]] void refuse_assignment(const Builder& builder, Location target, ExprId head,
                                    bool has_arguments) {
  Diagnostic error{target, "`<-` assigns only to a mutable field or to an element of an array"};
  if (!has_arguments && boost::get<Variable>(&builder.tree[head].node))
    error.hints.push_back("a variable cannot change; if this one holds a `ref`, assign with `:=`");
  if (has_arguments) error.hints.push_back("this is a function call; is a `;` or a `.` missing?");
  throw CompileError(error);
}

ExprId assignment(Builder& builder, Location location, ExprId target, ExprId new_value) {
  Expr& access = builder.tree.expressions[target];
  // In parentheses, `(r.x) <- v`, the access starts before its subject does.
  const auto starts_at = [&](ExprId subject) {
    return builder.location(subject).begin == access.location.begin;
  };
  auto* const field = boost::get<FieldAccess>(&access.node);
  auto* const index = boost::get<Apply>(&access.node);
  if (field && starts_at(field->record))
    field->new_value = new_value;
  else if (index && index->is_operator && starts_at(index->arguments.front().value) &&
           make_setter(boost::get<Variable>(builder.tree.expressions[index->function].node).path))
    index->arguments.push_back({{}, new_value});
  else
    refuse_assignment(builder, access.location, target, false);
  access.location = location;
  return target;
}

ExprId construction(Builder& builder, Location location, ExprId head,
                    const std::vector<Argument>& arguments) {
  Expr& whole = builder.tree.expressions[head];
  Construct& construct = boost::get<Construct>(whole.node);
  if (arguments.size() > 1 || arguments.front().label.kind != Label::Kind::Positional) {
    const std::string name = construct.constructor.name.string();
    Diagnostic error{location, "`" + name + "` is a constructor, so it cannot be applied like a function"};
    if (is_upper(name[0]))
      error.hints.push_back("write `" + name + " (a, b)` for several arguments, and `" + name +
                            " (f x)` for the result of a call");
    throw CompileError(error);
  }
  construct.argument = arguments.front().value;
  whole.location = location;
  const auto* pair = boost::get<Tuple>(&builder.tree[construct.argument].node);
  if (construct.constructor.name == "::" && pair && pair->elements.size() == 2)
    whole.node = List{{pair->elements[0]}, pair->elements[1]};
  return head;
}

/// A copy of `id` in which the types called `names` are type variables.
TypeId with_variables(Builder& builder, TypeId id, const std::vector<Identifier>& names) {
  Type copy = builder.tree[id];
  const auto rewrite = [&](TypeId& part) { part = with_variables(builder, part, names); };
  const auto* named = boost::get<NamedType>(&copy.node);
  if (named && named->path.modules.empty() && !named->inside && named->arguments.empty() &&
      std::ranges::find(names, named->path.name, &Identifier::name) != names.end())
    return builder.add(Type{TypeVariable{named->path.name}, copy.location});
  match(
      copy.node, [](AnyType&) {}, [](TypeVariable&) {},
      [&](ArrowType& arrow) {
        rewrite(arrow.parameter);
        rewrite(arrow.result);
      },
      [&](TupleType& tuple) { std::ranges::for_each(tuple.elements, rewrite); },
      [&](NamedType& other) { std::ranges::for_each(other.arguments, rewrite); },
      [&](AliasType& alias) { rewrite(alias.type); }, [&](PolymorphicType& scheme) { rewrite(scheme.body); });
  return builder.add(std::move(copy));
}

}  // namespace

ExprId variable(Builder& builder, Identifier name) {
  return builder.add(Expr{Variable{{{}, name.name, name.location}}, name.location});
}

PatternId variable_pattern(Builder& builder, Location location, Identifier name) {
  return builder.add(Pattern{VariablePattern{name.name}, location});
}

Label label_of(const Token& mark, Name name) {
  return {mark.is("~"_kind, "<~label:>"_kind) ? Label::Kind::Labelled : Label::Kind::Optional, name};
}

ExprId annotated(Builder& builder, Location location, ExprId value, TypeId type, TypeId coerced_to) {
  return type || coerced_to ? builder.add(Expr{Annotated{value, type, coerced_to}, location}) : value;
}

PatternId annotated_pattern(Builder& builder, Location location, PatternId pattern, TypeId type) {
  return type ? builder.add(Pattern{AnnotatedPattern{pattern, type}, location}) : pattern;
}

ExprId apply_operator(Builder& builder, Location location, Path symbol,
                      std::initializer_list<ExprId> operands) {
  const Location symbol_location = symbol.location;
  Apply call{builder.add(Expr{Variable{std::move(symbol)}, symbol_location}), {}, true};
  call.arguments.reserve(operands.size());
  for (const ExprId operand : operands) call.arguments.push_back({{}, operand});
  return builder.add(Expr{std::move(call), location});
}

ExprId apply_prefix(Builder& builder, Location location, const Token* symbol, ExprId operand) {
  return apply_operator(builder, location, {{}, symbol->name, symbol->location}, {operand});
}

ExprId apply_sign(Builder& builder, Location location, const Token* sign, ExprId operand) {
  using enum Constant::Kind;
  Expr& signed_operand = builder.tree.expressions[operand];
  auto* const number = boost::get<Constant>(&signed_operand.node);
  const bool is_for_floats = sign->is("-."_kind, "+."_kind);
  if (!number || number->kind == Char || number->kind == String || (is_for_floats && number->kind != Float))
    return apply_operator(builder, location, {{}, Name("~" + sign->name.string()), sign->location},
                          {operand});
  if (sign->is("-"_kind, "-."_kind)) *number = negated(*number);
  signed_operand.location = location;
  return operand;
}

ExprId apply_suffixes(Builder& builder, Location location, ExprId subject, std::vector<Suffix> suffixes) {
  if (suffixes.size() > 1) builder.deepen(suffixes.size() - 1, location);
  for (Suffix& suffix : suffixes) {
    const Location so_far = join(location, suffix.location);
    subject = suffix.index
                  ? apply_operator(builder, so_far, indexing_function(suffix), {subject, suffix.index})
                  : builder.add(Expr{FieldAccess{subject, std::move(suffix.field)}, so_far});
  }
  return subject;
}

ExprId application(Builder& builder, Location location, ExprId head, std::vector<Argument> arguments,
                   ExprId new_value) {
  if (arguments.empty()) return new_value ? assignment(builder, location, head, new_value) : head;
  if (new_value)
    refuse_assignment(builder, join(location, builder.location(arguments.back().value)), head, true);
  const auto* construct = boost::get<Construct>(&builder.tree[head].node);
  if (construct && construct->constructor.location == builder.location(head))
    return construction(builder, location, head, arguments);
  return builder.add(Expr{Apply{head, std::move(arguments)}, location});
}

ExprId bind_with_operators(Builder& builder, Location location, OperatorBinding first,
                           std::vector<OperatorBinding> others, ExprId body) {
  builder.deepen(others.size(), location);
  const auto call = [&](const Token* symbol, Location where, ExprId left, ExprId right) {
    return apply_operator(builder, where, {{}, symbol->name, symbol->location}, {left, right});
  };
  PatternId pattern = first.binding.pattern;
  ExprId value = first.binding.value;
  for (const auto& [symbol, binding] : others) {
    const Location so_far = join(first.binding.location, binding.location);
    pattern = builder.add(Pattern{TuplePattern{{pattern, binding.pattern}}, so_far});
    // These operands are evaluated from left to right, unlike those of a call. No program can spell the name.
    const Identifier left{Name("(left)"), builder.location(value)};
    const Binding naming{variable_pattern(builder, left.location, left), value, {}, left.location};
    const ItemId definition = builder.add(Item{Let{false, {naming}}, left.location});
    const ExprId both = call(symbol, so_far, variable(builder, left), binding.value);
    value = builder.add(Expr{Block{{definition}, both}, so_far});
  }
  return call(first.symbol, location, value, builder.add(Expr{Function{{{{}, pattern}}, body}, location}));
}

Binding locally_abstract_binding(Builder& builder, Location location, Identifier name,
                                 std::vector<Identifier> new_types, TypeId type, ExprId value) {
  Function function{{}, annotated(builder, builder.location(value), value, type, {})};
  for (const Identifier& new_type : new_types) function.parameters.push_back({.new_type = new_type});
  const TypeId body = with_variables(builder, type, new_types);
  const TypeId scheme =
      builder.add(Type{PolymorphicType{std::move(new_types), body}, builder.location(type)});
  const PatternId named = variable_pattern(builder, name.location, name);
  return {annotated_pattern(builder, name.location, named, scheme),
          builder.add(Expr{std::move(function), builder.location(value)}),
          {},
          location};
}

}  // namespace mincc::syntax
