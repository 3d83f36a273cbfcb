#include "typing/let.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <unordered_set>
#include <utility>

#include "typing/annotation.hpp"
#include "typing/cases.hpp"
#include "typing/function.hpp"
#include "typing/generalise.hpp"
#include "typing/instantiate.hpp"
#include "typing/pattern.hpp"
#include "typing/recursive_values.hpp"
#include "typing/syntax_queries.hpp"
#include "typing/type_text.hpp"

namespace mincc::typing {
namespace {

/// `let f : 'a. 'a -> 'a = ...`.
struct StatedScheme {
  Entry* entry;
  TypeId type;                    ///< with `variables` in it
  std::vector<TypeId> variables;  ///< rigid while the right-hand side is checked
  std::vector<ExprId> recursive_uses;
};

bool has_constructor(const syntax::Tree& tree, syntax::PatternId pattern) {
  if (boost::get<syntax::VariablePattern>(&tree[pattern].node)) return false;
  return std::ranges::any_of(subpatterns(tree, pattern), [&](syntax::PatternId part) {
    return boost::get<syntax::ConstructorPattern>(&tree[part].node) ||
           boost::get<syntax::ListPattern>(&tree[part].node);
  });
}

bool is_unit_pattern(const syntax::Pattern& pattern) {
  const auto* constructor = boost::get<syntax::ConstructorPattern>(&pattern.node);
  return constructor && constructor->constructor.name == "()";
}

bool has_generic_variable(Types& types, TypeId id, std::uint32_t walk) {
  Type& type = types[types.resolve(id)];
  if (std::exchange(type.last_walk, walk) == walk) return false;
  return type.level == generic_level || std::ranges::any_of(type.arguments, [&](TypeId part) {
           return has_generic_variable(types, part, walk);
         });
}

void read_attributes(const syntax::Attributes& attributes, Binding& binding) {
  if (const syntax::Attribute* attribute = find_attribute(attributes, "inline"))
    binding.inlining = attribute->payload == "never" ? Inlining::Never : Inlining::Always;
  binding.tail_mod_cons |= find_attribute(attributes, "tail_mod_cons") != nullptr;
}

class LetChecker {
 public:
  LetChecker(const Scope& scope, const syntax::Let& source, LetPlace place)
      : outer_(scope),
        inner_(scope.deeper()),
        types_(scope.types()),
        source_(source),
        place_(place),
        patterns_(inner_, PatternChecker::Place::Let) {
    let_.is_recursive = source.is_recursive;
    let_.is_library = scope.is_library;
    let_.bindings.resize(source.bindings.size());
  }

  Entries run() {
    const EnclosingLet enclosing{&source_, outer_.enclosing_let};
    if (!source_.is_recursive) inner_.enclosing_let = &enclosing;
    if (is_match_in_disguise())
      check_value_then_pattern(source_.bindings[0], let_.bindings[0]);
    else
      check_patterns_then_values();
    for (StatedScheme& scheme : schemes_) release(scheme);
    for (const StatedScheme& scheme : schemes_) unify_recursive_uses(scheme);
    generalise_bindings();
    for (const StatedScheme& scheme : schemes_) require_still_polymorphic(scheme);
    if (source_.is_recursive) check_recursive_values(outer_.program(), let_);
    for (std::size_t i = 0; i < source_.bindings.size(); ++i) finish(source_.bindings[i], let_.bindings[i]);
    outer_.steps->push_back(std::move(let_));
    return patterns_.bound();
  }

 private:
  /// OCaml takes such a `let` for a `match`, which changes the order of both inference and evaluation.
  bool is_match_in_disguise() const {
    const syntax::Binding& first = source_.bindings[0];
    return place_ == LetPlace::Block && !source_.is_recursive && source_.bindings.size() == 1 &&
           has_constructor(*outer_.tree, first.pattern) && !is_unit_pattern(outer_[first.pattern]);
  }

  void check_value_then_pattern(const syntax::Binding& source, Binding& binding) {
    binding.value = infer(inner_, source.value);
    binding.pattern = patterns_.check(
        source.pattern,
        {type_of(inner_, binding.value), {Reason::Kind::Subject, inner_[source.value].location}});
    binding.left_to_right = boost::get<Tuple>(&inner_.program().exprs[binding.value].node) != nullptr;
  }

  void check_patterns_then_values() {
    std::vector<Expected> expectations;
    for (std::size_t i = 0; i < source_.bindings.size(); ++i)
      expectations.push_back(check_pattern(source_.bindings[i], let_.bindings[i]));
    if (source_.is_recursive) inner_.add(patterns_.bound());
    for (std::size_t i = 0; i < source_.bindings.size(); ++i)
      let_.bindings[i].value = check_expression(inner_, source_.bindings[i].value, expectations[i]);
  }

  /// Returns what the pattern expects of the value.
  Expected check_pattern(const syntax::Binding& source, Binding& binding) {
    const syntax::Pattern& pattern = inner_[source.pattern];
    const Name name = bound_name(*inner_.tree, source.pattern);
    if (source_.is_recursive && name.empty())
      throw CompileError(pattern.location, "`let rec` can only define names");
    Expected expected{inner_.new_variable(),
                      name.empty() ? Reason{Reason::Kind::Pattern, pattern.location} : Reason()};
    if (const auto* annotated = boost::get<syntax::AnnotatedPattern>(&pattern.node)) {
      expected.reason = {Reason::Kind::Annotation, inner_[annotated->type].location};
      const auto* polymorphic = boost::get<syntax::PolymorphicType>(&inner_[annotated->type].node);
      if (polymorphic && !name.empty()) {
        binding.pattern = bind_at_scheme({name, inner_[annotated->pattern].location}, *polymorphic);
        return {schemes_.back().type, expected.reason};
      }
    }
    binding.pattern = patterns_.check(source.pattern, {expected.type});
    if (source_.is_recursive) inner_.solver().unify(approximate_type(inner_, source.value), expected.type);
    return expected;
  }

  PatternId bind_at_scheme(const syntax::Identifier& name, const syntax::PolymorphicType& stated) {
    StatedScheme& scheme = schemes_.emplace_back();
    auto& named = inner_.type_variables->named;
    const std::size_t first = named.size();
    std::vector<TypeId> generic;
    for (const syntax::Identifier& variable : stated.variables) {
      generic.push_back(named.emplace_back(variable.name, types_.variable(generic_level)).second);
      scheme.variables.push_back(types_.variable(inner_.level, Name("'" + variable.name.string())));
      types_[scheme.variables.back()].kind = Type::Kind::Rigid;
    }
    const TypeId polymorphic = translate(inner_, stated.body);
    named.erase(named.begin() + first, named.begin() + first + generic.size());
    scheme.type = substitute(types_, polymorphic, generic, scheme.variables);
    const PatternId pattern = patterns_.bind(name, scheme.type);
    scheme.entry = patterns_.bound().back();
    scheme.entry->as<Value>().type = polymorphic;
    scheme.entry->as<Value>().recursive_uses = &scheme.recursive_uses;
    return pattern;
  }

  void release(StatedScheme& scheme) {
    for (TypeId variable : scheme.variables) types_[variable].kind = Type::Kind::Variable;
    scheme.entry->as<Value>().type = scheme.type;
    scheme.entry->as<Value>().recursive_uses = nullptr;
  }

  CompileError polymorphic_recursion(const StatedScheme& scheme, Location location,
                                     const std::string& detail) const {
    return CompileError({location,
                         "mincc does not support polymorphic recursion",
                         {{{}, fmt::format("{} {}", scheme.entry->name.text(), detail)}}});
  }

  /// Each instance of a function is compiled apart, so a function may call only its own instance.
  void unify_recursive_uses(const StatedScheme& scheme) {
    for (ExprId id : scheme.recursive_uses) {
      const Expr& use = inner_.program().exprs[id];
      if (has_generic_variable(types_, use.type, types_.start_walk()) ||
          inner_.solver().unify(use.type, scheme.type) || !are_distinct_variables(scheme.variables))
        throw polymorphic_recursion(scheme, use.location,
                                    "is used inside its own definition at another type");
    }
  }

  bool are_distinct_variables(const std::vector<TypeId>& variables) const {
    std::unordered_set<TypeId> seen;
    return std::ranges::all_of(variables, [&](TypeId variable) {
      return types_.resolved(variable).kind == Type::Kind::Variable &&
             seen.insert(types_.resolve(variable)).second;
    });
  }

  void require_still_polymorphic(const StatedScheme& scheme) const {
    if (!are_distinct_variables(scheme.variables))
      throw polymorphic_recursion(scheme, scheme.entry->location, "is used inside its group at another type");
    if (std::ranges::any_of(scheme.variables,
                            [&](TypeId variable) { return types_.resolved(variable).level <= outer_.level; }))
      throw CompileError({scheme.entry->location,
                          fmt::format("{} is less polymorphic than its annotation: it has type {}",
                                      scheme.entry->name.text(), TypeText(types_, true)(scheme.type)),
                          {},
                          {"only a value, such as a function, is polymorphic; the result of a call is not"}});
  }

  void generalise_bindings() {
    Program& program = outer_.program();
    bool was_restricted = false;
    for (Binding& binding : let_.bindings) {
      const TypeId type = program.patterns[binding.pattern].type;
      const bool is_restricted =
          types_.resolved(type).level > outer_.level && is_expansive(program, binding.value);
      if (is_restricted && let_.bindings.size() == 1)
        was_restricted = can_generalise(types_, type, outer_.level);
      if (is_restricted) restrict_to_covariant(types_, type, outer_.level);
      binding.generalisation = is_restricted ? Generalisation::Relaxed : Generalisation::Value;
    }
    for (Binding& binding : let_.bindings) {
      const TypeId type = program.patterns[binding.pattern].type;
      generalise(types_, type, outer_.level, let_.quantified);
      if (types_.resolved(type).level != generic_level) binding.generalisation = Generalisation::None;
    }
    for (Entry* entry : patterns_.bound()) {
      generalise(types_, entry->as<Value>().type, outer_.level, let_.quantified);
      entry->as<Value>().is_weak = was_restricted && let_.quantified.empty();
    }
  }

  void finish(const syntax::Binding& source, Binding& binding) const {
    read_attributes(source.attributes, binding);
    read_attributes(outer_[source.value].attributes, binding);
    if (bound_name(*outer_.tree, source.pattern).empty())
      binding.is_exhaustive = check_exhaustive(outer_, {{binding.pattern}}, outer_[source.pattern].location);
  }

  const Scope& outer_;
  Scope inner_;
  Types& types_;
  const syntax::Let& source_;
  LetPlace place_;
  PatternChecker patterns_;
  std::list<StatedScheme> schemes_;
  Let let_;
};

}  // namespace

Entries check_let(const Scope& scope, const syntax::Let& let, LetPlace place) {
  return LetChecker(scope, let, place).run();
}

}  // namespace mincc::typing
