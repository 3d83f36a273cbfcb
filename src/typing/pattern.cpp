#include "typing/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/match.hpp"
#include "typing/alias_type.hpp"
#include "typing/annotation.hpp"
#include "typing/build.hpp"
#include "typing/disambiguate.hpp"
#include "typing/instantiate.hpp"
#include "typing/lookup.hpp"

namespace mincc::typing {
namespace {

void refuse_if_uncatchable(const Scope& scope, ExceptionId exception, Location location) {
  const auto& predefined_exceptions = scope.program().prelude.exceptions;
  for (const char* name : {"Stack_overflow", "Out_of_memory"}) {
    const auto found = predefined_exceptions.find(Name(name));
    if (!scope.is_library && found != predefined_exceptions.end() && found->second == exception)
      throw CompileError(
          {location,
           fmt::format("catching {} is not supported", name),
           {},
           {"a program that runs out of stack or memory prints a message and exits with status 2"}});
  }
}

/// The patterns for each argument of a constructor.
std::vector<syntax::PatternId> spread_arguments(const Scope& scope, const syntax::ConstructorPattern& source,
                                                std::size_t arity) {
  if (!source.argument) return {};
  const auto& argument = scope[source.argument].node;
  if (boost::get<syntax::AnyPattern>(&argument)) return std::vector(arity, source.argument);
  const auto* tuple = boost::get<syntax::TuplePattern>(&argument);
  return tuple && arity != 1 ? tuple->elements : std::vector{source.argument};
}

void require_same_variables(const Entries& first, const Entries& other, Location location) {
  const auto by_address = [](Entries entries) {
    std::ranges::sort(entries);
    return entries;
  };
  if (by_address(first) == by_address(other)) return;
  for (const auto& [these, those] : {std::pair{&first, &other}, std::pair{&other, &first}})
    for (const Entry* entry : *these)
      if (std::ranges::find(*those, entry) == those->end())
        throw CompileError(location, fmt::format("the variable {} must occur on both sides of this `|`",
                                                 entry->name.text()));
}

}  // namespace

PatternId PatternChecker::add(Node node, TypeId type, syntax::PatternId source) {
  return Builder(scope_, scope_[source].location).pattern(std::move(node), type);
}

PatternId PatternChecker::bind(const syntax::Identifier& name, TypeId type, PatternId inner) {
  const Builder build(scope_, name.location);
  Known& known = known_[name.name];
  if (known.is_bound)
    throw CompileError({name.location,
                        fmt::format("the variable {} is bound twice", name.name.text()),
                        {{known.entry->location, "it is first bound here"}}});
  if (!known.entry) {
    known.entry = scope_.new_entry({name.name, name.location, Value{type, build.variable(name.name, type)}});
  } else {
    const Expected earlier{known.entry->as<Value>().type, {Reason::Kind::Pattern, known.entry->location}};
    if (const auto clash = scope_.solver().unify(type, earlier.type))
      throw CompileError(mismatch(scope_, name.location, "in this alternative " + name.name.string(), type,
                                  earlier, *clash));
  }
  known.is_bound = true;
  bound_.push_back(known.entry);
  return build.pattern(BindPattern{known.entry->as<Value>().variable, inner}, type);
}

PatternId PatternChecker::check_alias(const syntax::AliasPattern& alias, const Expected& expected) {
  const PatternId inner = check(alias.pattern, expected);
  const PatternId whole = bind(alias.name, expected.type, inner);
  if (const TypeId looser = loosens_aliases_ ? alias_type(scope_, inner) : TypeId()) {
    Value& value = bound_.back()->as<Value>();
    value.type = looser;
    scope_.program().variables[value.variable].may_change_type = true;
  }
  return whole;
}

PatternId PatternChecker::check_alternatives(std::span<const syntax::PatternId> alternatives,
                                             const Expected& expected) {
  if (alternatives.size() == 1) return check(alternatives[0], expected);
  const Location location{scope_[alternatives.front()].location.begin,
                          scope_[alternatives.back()].location.end};
  const bool loosened_aliases = std::exchange(loosens_aliases_, false);
  const Entries before = std::exchange(bound_, {});
  OrPattern choice;
  Entries first;
  for (syntax::PatternId alternative : alternatives) {
    for (const Entry* entry : std::exchange(bound_, {})) known_[entry->name].is_bound = false;
    choice.alternatives.push_back(check(alternative, expected));
    if (choice.alternatives.size() == 1) first = bound_;
    require_same_variables(first, bound_, location);
  }
  bound_.insert(bound_.begin(), before.begin(), before.end());
  loosens_aliases_ = loosened_aliases;
  return Builder(scope_, location).pattern(std::move(choice), expected.type);
}

PatternId PatternChecker::check_tuple(syntax::PatternId id, const syntax::TuplePattern& tuple,
                                      const Expected& expected) {
  std::vector<TypeId> components(tuple.elements.size());
  std::ranges::generate(components, [&] { return scope_.new_variable(); });
  require(scope_, id, scope_.types().tuple(components), expected);
  TuplePattern checked;
  for (std::size_t i = 0; i < components.size(); ++i)
    checked.components.push_back(check(tuple.elements[i], expected.part(components[i])));
  return add(std::move(checked), expected.type, id);
}

PatternId PatternChecker::check_constructor(syntax::PatternId id, const syntax::ConstructorPattern& source,
                                            const Expected& expected) {
  const ChosenConstructor chosen = choose_constructor(scope_, source.constructor, expected.type);
  const std::vector<syntax::PatternId> given = spread_arguments(scope_, source, chosen.arguments.size());
  if (given.size() != chosen.arguments.size())
    throw wrong_arity(source.constructor, chosen.arguments.size(), given.size(), scope_[id].location);
  require(scope_, id, chosen.type, expected);
  std::vector<PatternId> arguments;
  for (std::size_t i = 0; i < given.size(); ++i)
    arguments.push_back(
        check(given[i], {chosen.arguments[i], {Reason::Kind::Constructor, source.constructor.location}}));
  if (!chosen.exception) return add(ConstructorPattern{chosen.index, std::move(arguments)}, chosen.type, id);
  refuse_if_uncatchable(scope_, chosen.exception, source.constructor.location);
  return add(ExceptionPattern{chosen.exception, std::move(arguments)}, chosen.type, id);
}

Expected PatternChecker::element_of(syntax::PatternId id, DeclarationId container, const Expected& expected) {
  const TypeId element = scope_.new_variable();
  require(scope_, id, scope_.types().applied(container, element), expected);
  return expected.part(element);
}

PatternId PatternChecker::check_list(syntax::PatternId id, const syntax::ListPattern& list,
                                     const Expected& expected) {
  const Expected element = element_of(id, predefined::list, expected);
  std::vector<PatternId> heads;
  for (syntax::PatternId head : list.elements) heads.push_back(check(head, element));
  PatternId rest =
      list.tail ? check(list.tail, expected) : add(ConstructorPattern{Builder::nil_index}, expected.type, id);
  for (auto head = heads.rbegin(); head != heads.rend(); ++head)
    rest = add(ConstructorPattern{Builder::cons_index, {*head, rest}}, expected.type, id);
  return rest;
}

PatternId PatternChecker::check_record(syntax::PatternId id, const syntax::RecordPattern& record,
                                       const Expected& expected) {
  std::vector<const syntax::Path*> names;
  for (const auto& field : record.fields) names.push_back(&field.name);
  const ChosenRecord chosen = choose_record(scope_, names, expected.type);
  Types& types = scope_.types();
  const TypeId type = instantiate(types, chosen.declaration, scope_.level);
  require(scope_, id, type, expected);

  const std::vector<Field>& declared = types[chosen.declaration].fields;
  RecordPattern checked{std::vector<PatternId>(declared.size())};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const TypeId field_type = part_of(types, type, declared[chosen.indices[i]].type);
    checked.fields[chosen.indices[i]] =
        check(record.fields[i].pattern, {field_type, {Reason::Kind::Field, names[i]->location}});
  }
  for (std::size_t i = 0; i < declared.size(); ++i)
    if (!checked.fields[i])
      checked.fields[i] = Builder(scope_, {}).pattern(AnyPattern{}, part_of(types, type, declared[i].type));
  return add(std::move(checked), type, id);
}

PatternId PatternChecker::check_open(const syntax::OpenPattern& open, const Expected& expected) {
  const Names outside = scope_.names;
  scope_.add(scope_.members(*lookup_module(scope_, open.module)));
  const PatternId inner = check(open.pattern, expected);
  scope_.names = outside;
  return inner;
}

PatternId PatternChecker::check(syntax::PatternId id, const Expected& expected) {
  const Location location = scope_[id].location;
  return match(
      scope_[id].node,  //
      [&](const syntax::AnyPattern&) { return add(AnyPattern{}, expected.type, id); },
      [&](const syntax::VariablePattern& variable) {
        return bind({variable.name, location}, expected.type);
      },
      [&](const syntax::Constant& source) {
        auto [constant, type] = translate_constant(scope_, source);
        require(scope_, id, type, expected);
        return add(std::move(constant), type, id);
      },
      [&](const syntax::AliasPattern& alias) { return check_alias(alias, expected); },
      [&](const syntax::RangePattern& range) {
        require(scope_, id, scope_.basic(predefined::char_), expected);
        return add(RangePattern{range.low, range.high}, expected.type, id);
      },
      [&](const syntax::TuplePattern& tuple) { return check_tuple(id, tuple, expected); },
      [&](const syntax::ConstructorPattern& constructor) {
        return check_constructor(id, constructor, expected);
      },
      [&](const syntax::ListPattern& list) { return check_list(id, list, expected); },
      [&](const syntax::ArrayPattern& array) {
        const Expected element = element_of(id, predefined::array, expected);
        ArrayPattern checked;
        for (syntax::PatternId part : array.elements) checked.elements.push_back(check(part, element));
        return add(std::move(checked), expected.type, id);
      },
      [&](const syntax::RecordPattern& record) { return check_record(id, record, expected); },
      [&](const syntax::OrPattern& choice) { return check_alternatives(choice.alternatives, expected); },
      [&](const syntax::AnnotatedPattern& annotated) {
        const TypeId type = translate(scope_, annotated.type);
        require(scope_, id, type, expected);
        return check(annotated.pattern, {type, {Reason::Kind::Annotation, scope_[annotated.type].location}});
      },
      [&](const syntax::LazyPattern& lazy) {
        const Expected content = element_of(id, scope_.context->lazy_type, expected);
        return add(LazyPattern{check(lazy.pattern, content)}, expected.type, id);
      },
      [&](const syntax::ExceptionPattern&) -> PatternId {
        throw CompileError(location, "an `exception` pattern can only be a whole case of a `match`");
      },
      [&](const syntax::OpenPattern& open) { return check_open(open, expected); });
}

}  // namespace mincc::typing
