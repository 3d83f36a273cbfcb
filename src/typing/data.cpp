#include "typing/data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "typing/application.hpp"
#include "typing/build.hpp"
#include "typing/declarations.hpp"
#include "typing/disambiguate.hpp"
#include "typing/instantiate.hpp"

namespace mincc::typing {
namespace {

void refuse_if_private(const Scope& scope, DeclarationId id, Location location) {
  const Declaration& declaration = scope.types()[id];
  if (declaration.is_private)
    throw CompileError(location,
                       fmt::format("the type {} is private: its values can be read, but not made or changed",
                                   declaration.name));
}

std::vector<syntax::ExprId> spread_arguments(const Scope& scope, const syntax::Construct& source,
                                             std::size_t arity) {
  if (!source.argument) return {};
  const auto* tuple = boost::get<syntax::Tuple>(&scope[source.argument].node);
  return tuple && arity != 1 ? tuple->elements : std::vector{source.argument};
}

struct Elements {
  TypeId type;  ///< of the list or array
  std::vector<ExprId> checked;
};

Elements check_elements(const Goal& goal, DeclarationId container,
                        const std::vector<syntax::ExprId>& elements) {
  const Scope& scope = goal.scope;
  const TypeId element = scope.new_variable();
  Elements result{scope.types().applied(container, element)};
  goal.suggest(result.type);
  Siblings siblings(scope, goal.expected.part(element), Reason::Kind::Element);
  for (syntax::ExprId source : elements) result.checked.push_back(siblings.check(scope, source));
  return result;
}

void require_all_fields(const Goal& goal, const Declaration& declaration, const Record& record) {
  std::vector<std::string_view> missing;
  for (std::size_t i = 0; i < record.fields.size(); ++i)
    if (!record.fields[i]) missing.push_back(declaration.fields[i].name.text());
  if (!missing.empty())
    throw CompileError(goal.location(), fmt::format("this record of type {} has no value for {}",
                                                    declaration.name, fmt::join(missing, ", ")));
}

/// In `{base with ...}` the fields that are kept have one type in both records; the others need not.
void relate_to_base(const Goal& goal, const syntax::Record& source, const Record& record, TypeId type) {
  const Scope& scope = goal.scope;
  Types& types = scope.types();
  const DeclarationId declaration = types[type].declaration;
  const TypeId base = instantiate(types, declaration, scope.level);
  const std::vector<Field>& fields = types[declaration].fields;
  for (std::size_t i = 0; i < fields.size(); ++i)
    if (!record.fields[i])
      scope.solver().unify(part_of(types, base, fields[i].type), part_of(types, type, fields[i].type));
  require(scope, source.base, type_of(scope, record.base), {base});
}

}  // namespace

ExprId check_tuple(const Goal& goal, const syntax::Tuple& source) {
  std::vector<TypeId> components(source.elements.size());
  std::ranges::generate(components, [&] { return goal.scope.new_variable(); });
  const TypeId type = goal.scope.types().tuple(components);
  goal.suggest(type);
  Tuple tuple;
  for (std::size_t i = 0; i < components.size(); ++i)
    tuple.components.push_back(
        check_expression(goal.scope, source.elements[i], goal.expected.part(components[i])));
  return goal.finish(std::move(tuple), type);
}

ExprId check_construct(const Goal& goal, const syntax::Construct& source) {
  const Scope& scope = goal.scope;
  const ChosenConstructor chosen = choose_constructor(scope, source.constructor, goal.expected.type);
  const std::vector<syntax::ExprId> given = spread_arguments(scope, source, chosen.arguments.size());
  if (given.size() != chosen.arguments.size())
    throw wrong_arity(source.constructor, chosen.arguments.size(), given.size(), goal.location());
  refuse_if_private(scope, scope.types()[chosen.type].declaration, goal.location());
  const bool takes_anything = chosen.arguments.size() == 1 && scope.solver().is_unknown(chosen.arguments[0]);
  goal.suggest(chosen.type);

  const bool is_inline = bool(inline_record(scope.types(), chosen.arguments));
  const Reason reason{is_inline ? Reason::Kind::RecordAccess : Reason::Kind::Constructor,
                      source.constructor.location};
  if (is_inline && !boost::get<syntax::Record>(&scope[given[0]].node) &&
      !boost::get<syntax::Variable>(&scope[given[0]].node))
    throw CompileError(scope[given[0]].location, "this constructor takes an inline record, written { ... }");
  std::vector<ExprId> arguments;
  for (std::size_t i = 0; i < given.size(); ++i)
    arguments.push_back(check_argument(
        scope, given[i],
        takes_anything ? goal.expected.part(chosen.arguments[i]) : Expected{chosen.arguments[i], reason}));
  if (chosen.exception)
    return goal.finish(ConstructException{chosen.exception, std::move(arguments)}, chosen.type);
  return goal.finish(Construct{chosen.index, std::move(arguments)}, chosen.type);
}

ExprId check_list(const Goal& goal, const syntax::List& source) {
  auto [type, elements] = check_elements(goal, predefined::list, source.elements);
  if (elements.empty()) return goal.finish(Construct{Builder::nil_index}, type);
  if (!source.tail) return goal.finish(List{std::move(elements)}, type);
  ExprId tail = check_expression(goal.scope, source.tail, {type, {Reason::Kind::Tail}});
  const Builder build(goal.scope, goal.location());
  for (std::size_t i = elements.size(); i-- > 1;)
    tail = build.expr(Construct{Builder::cons_index, {elements[i], tail}}, type);
  return goal.finish(Construct{Builder::cons_index, {elements[0], tail}}, type);
}

ExprId check_array(const Goal& goal, const syntax::Array& source) {
  auto [type, elements] = check_elements(goal, predefined::array, source.elements);
  return goal.finish(Array{std::move(elements)}, type);
}

ExprId check_record(const Goal& goal, const syntax::Record& source) {
  const Scope& scope = goal.scope;
  Types& types = scope.types();
  Record record;
  TypeId known = goal.expected.type;
  if (source.base) {
    const bool is_in_constructor = goal.expected.reason.kind == Reason::Kind::RecordAccess;
    record.base = infer(scope, source.base, is_in_constructor ? goal.expected.reason : Reason());
    if (!scope.solver().representation(known, Declaration::Kind::Record)) known = type_of(scope, record.base);
  }
  std::vector<const syntax::Path*> names;
  for (const auto& field : source.fields) names.push_back(&field.name);
  const ChosenRecord chosen = choose_record(scope, names, known, !source.base);
  refuse_if_private(scope, chosen.declaration, goal.location());
  const Declaration& declaration = types[chosen.declaration];
  const TypeId type = instantiate(types, chosen.declaration, scope.level);
  goal.suggest(type);

  std::vector<const syntax::Record::Field*> in_order(declaration.fields.size());
  for (std::size_t i = 0; i < names.size(); ++i) in_order[chosen.indices[i]] = &source.fields[i];
  record.fields.resize(in_order.size());
  for (std::size_t i = 0; i < in_order.size(); ++i) {
    if (!in_order[i]) continue;
    const Expected field{part_of(types, type, declaration.fields[i].type),
                         {Reason::Kind::Field, in_order[i]->name.location}};
    record.fields[i] = check_argument(scope, in_order[i]->value, field);
  }
  if (source.base)
    relate_to_base(goal, source, record, type);
  else
    require_all_fields(goal, declaration, record);
  return goal.finish(std::move(record), type);
}

ExprId check_field_access(const Goal& goal, const syntax::FieldAccess& source) {
  const Scope& scope = goal.scope;
  Types& types = scope.types();
  const ExprId record = infer(scope, source.record, {Reason::Kind::RecordAccess});
  const ChosenRecord chosen = choose_record(scope, {&source.field}, type_of(scope, record));
  const TypeId record_type = instantiate(types, chosen.declaration, scope.level);
  require(scope, source.record, type_of(scope, record),
          {record_type, {Reason::Kind::RecordAccess, source.field.location}});
  const Declaration& declaration = types[chosen.declaration];
  const Field& field = declaration.fields[chosen.indices[0]];
  const TypeId type = part_of(types, record_type, field.type);
  if (!source.new_value) return goal.finish(GetField{record, chosen.indices[0]}, type);

  if (!field.is_mutable)
    throw CompileError(
        {goal.location(),
         fmt::format("the field {} is not mutable", field.name.text()),
         {{declaration.location, "its record is declared here"}},
         {fmt::format("declare it as `mutable {0}`, or make a changed copy with `{{ ... with {0} = ... }}`",
                      field.name.text())}});
  refuse_if_private(scope, chosen.declaration, goal.location());
  const ExprId value =
      check_argument(scope, source.new_value, {type, {Reason::Kind::Field, source.field.location}});
  return goal.finish(SetField{record, chosen.indices[0], value}, scope.basic(predefined::unit));
}

}  // namespace mincc::typing
