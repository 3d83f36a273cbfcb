#include "typing/ascription.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "typing/compare_declarations.hpp"
#include "typing/instantiate.hpp"
#include "typing/lookup.hpp"
#include "typing/modules.hpp"
#include "typing/signatures.hpp"
#include "typing/type_text.hpp"
#include "typing/unbound.hpp"
#include "typing/variance.hpp"

namespace mincc::typing {
namespace {

class Ascription {
 public:
  Ascription(const Scope& scope, Location location)
      : scope_(scope), types_(scope.types()), location_(location) {}

  std::vector<DeclarationId> run(const Module& actual, Module& signature) {
    pair_up(actual, signature);
    for (const Pair& pair : pairs_) check(pair);
    for (const auto& [wanted, implementation] : functors_) check_functor(*implementation, *wanted);
    for (const auto& [id, definition] : private_definitions_) types_[id].definition = definition;
    for (DeclarationId id : hidden_) types_[id].visibility = Declaration::Visibility::Sealed;
    return hidden_;
  }

 private:
  struct Pair {
    Entry *actual, *wanted;
  };

  [[noreturn]] void fail(const std::string& why, std::vector<Diagnostic::Note> notes = {}) const {
    std::erase_if(notes, [&](const Diagnostic::Note& note) {
      return note.location && scope_.context->sources.file(note.location).is_library;
    });
    throw CompileError({location_, "this module does not match its signature: " + why, std::move(notes)});
  }
  [[noreturn]] void fail(const std::string& why, const Pair& pair) const {
    fail(why, {{pair.actual->location, "it is defined here"},
               {pair.wanted->location, "the signature declares it here"}});
  }

  /// Finds the counterpart of each member of `signature`, and defines its abstract types.
  void pair_up(const Module& actual, Module& signature) {
    if (!actual.functor != !signature.functor)
      fail(actual.functor ? "it is a functor" : "it is not a functor");
    if (signature.functor) functors_.emplace_back(&signature, &actual);
    for (Entry* wanted : signature.members) {
      const Space space = wanted->space();
      // Constructors and fields are compared with their type. Only the last `val` of a name counts.
      if (space == Space::Field || (space == Space::Constructor && !wanted->as<ConstructorName>().exception))
        continue;
      if (space == Space::Value && signature.names.find(space, wanted->name)->entry != wanted) continue;
      const Pair pair{find_counterpart(actual, *wanted), wanted};
      pairs_.push_back(pair);
      if (space == Space::Type) define_type(pair);
      if (space == Space::Module && !wanted->as<ModuleName>().is_alias)
        pair_up(*pair.actual->as<ModuleName>().module, *wanted->as<ModuleName>().module);
    }
  }

  Entry* find_counterpart(const Module& actual, const Entry& wanted) const {
    const bool is_exception = wanted.space() == Space::Constructor;
    Entry* found = find_member(scope_, actual, wanted.space(), wanted.name);
    if (found && (!is_exception || found->as<ConstructorName>().exception)) return found;
    fail(fmt::format("it lacks the {} {}", is_exception ? "exception" : noun_for(wanted.space()),
                     wanted.name.text()),
         {{wanted.location, "the signature declares it here"}});
  }

  void define_type(const Pair& pair) {
    const DeclarationId id = pair.wanted->as<TypeName>().declaration,
                        actual = pair.actual->as<TypeName>().declaration;
    Declaration& wanted = types_[id];
    if (wanted.parameters.size() != types_[actual].parameters.size())
      fail(fmt::format("the type {} should have {}", pair.wanted->name.text(),
                       count_of(wanted.parameters.size(), "parameter")),
           pair);
    const bool is_private_abbreviation =
        wanted.definition && wanted.visibility == Declaration::Visibility::Sealed;
    const bool stays_visible = wanted.definition && !is_private_abbreviation;
    for (DeclarationId record : link_inline_records(types_, id, actual))
      if (!stays_visible) hidden_.push_back(record);
    if (stays_visible) return;
    if (is_private_abbreviation) private_definitions_[id] = wanted.definition;
    wanted.definition = types_.applied(actual, wanted.parameters);
    wanted.visibility = Declaration::Visibility::Public;
    hidden_.push_back(id);
  }

  void check(const Pair& pair) {
    switch (pair.wanted->space()) {
      case Space::Value: return check_value(pair);
      case Space::Type: return check_type(pair);
      case Space::Constructor: return check_exception(pair);
      case Space::Module: return check_alias(pair);
      case Space::ModuleType: return check_module_type(pair);
      case Space::Field: return;
    }
  }

  /// The value's type must be at least as general: it must unify without solving any variable of the other.
  void check_value(const Pair& pair) const {
    const Value& actual = pair.actual->as<Value>();
    Value& wanted = pair.wanted->as<Value>();
    const Level level = scope_.level + 1;
    if (scope_.solver().unify(instantiate(types_, actual.type, level),
                              instantiate(types_, wanted.type, level, Type::Kind::Rigid)))
      fail(fmt::format("{} has type {}, but should have {}", pair.wanted->name.text(),
                       TypeText(types_, true)(actual.type), TypeText(types_)(wanted.type)),
           pair);
    if (!wanted.external.name.empty() && wanted.external.name != actual.external.name)
      fail(fmt::format("{} should be the external \"{}\"", pair.wanted->name.text(),
                       wanted.external.name.text()),
           pair);
    wanted.variable = actual.variable;
    wanted.external = actual.external;
  }

  void check_type(const Pair& pair) const {
    const DeclarationId id = pair.wanted->as<TypeName>().declaration,
                        actual = pair.actual->as<TypeName>().declaration;
    const Declaration& wanted = types_[id];
    const std::string_view name = pair.wanted->name.text();
    const TypeId instance = instantiate(types_, id, scope_.level + 1, Type::Kind::Rigid);
    const TypeId actual_instance = types_.applied(actual, types_[instance].arguments);
    const auto hidden = private_definitions_.find(id);
    const TypeId stated =
        part_of(types_, instance, hidden == private_definitions_.end() ? wanted.definition : hidden->second);
    if (hidden == private_definitions_.end() ? scope_.solver().unify(actual_instance, stated)
                                             : scope_.solver().coerce(actual_instance, stated))
      fail(fmt::format("the type {} should be {}", name, TypeText(types_)(stated)), pair);
    if (wanted.kind != Declaration::Kind::Abstract)
      if (const std::string difference = representation_difference(scope_, actual, id); !difference.empty())
        fail(fmt::format("the two definitions of {} differ: {}", name, difference), pair);
    const bool states_variance =
        wanted.kind == Declaration::Kind::Abstract && types_[wanted.definition].declaration == actual;
    for (std::size_t i = 0; states_variance && i < wanted.variances.size(); ++i)
      if (!allows(wanted.variances[i], types_[actual].variances[i]))
        fail(fmt::format("a parameter of {} lacks the variance that is asked of it", name), pair);
  }

  void check_exception(const Pair& pair) {
    const ConstructorName& actual = pair.actual->as<ConstructorName>();
    ConstructorName& wanted = pair.wanted->as<ConstructorName>();
    if (!same_arguments(scope_, actual.arguments, wanted.arguments))
      fail(fmt::format("the exception {} has other arguments", pair.wanted->name.text()), pair);
    if (const DeclarationId record = link_inline_record(types_, wanted.arguments, actual.arguments))
      hidden_.push_back(record);
    wanted.exception = actual.exception;
  }

  void check_alias(const Pair& pair) const {
    const ModuleName& wanted = pair.wanted->as<ModuleName>();
    if (!wanted.is_alias) return;
    const Module* actual = pair.actual->as<ModuleName>().module;
    // The alias may be of another module of the signature, which then stands for its counterpart.
    const auto stands_for_actual = [&](const Pair& other) {
      return other.wanted->space() == Space::Module && !other.wanted->as<ModuleName>().is_alias &&
             other.wanted->as<ModuleName>().module == wanted.module &&
             other.actual->as<ModuleName>().module == actual;
    };
    if (actual->identity != wanted.module->identity && std::ranges::none_of(pairs_, stands_for_actual))
      fail(fmt::format("{} is not the module that the signature names", pair.wanted->name.text()), pair);
  }

  /// Two module types are the same if each can stand for the other.
  void check_module_type(const Pair& pair) const {
    const Scope trial = scope_.dry_run();
    const auto instance = [&](Entry* entry) {
      const Signature& signature = *entry->as<ModuleTypeName>().signature;
      return instantiate_signature(signature.scope.at(trial), signature.type);
    };
    ascribe(trial, *instance(pair.actual), *instance(pair.wanted), location_);
    ascribe(trial, *instance(pair.wanted), *instance(pair.actual), location_);
  }

  /// Given any argument that `wanted` accepts, `actual` must yield what `wanted` promises.
  void check_functor(const Module& actual, Module& wanted) const {
    if (!actual.functor->parameter.type != !wanted.functor->parameter.type)
      fail("only one of the two functors takes ()");
    const Scope trial = scope_.dry_run();
    const FunctorArgument argument{formal_argument(trial, *wanted.functor), location_,
                                   bool(wanted.functor->parameter.type)};
    ascribe(trial, *apply_functor(trial, actual, argument), *apply_functor(trial, wanted, argument),
            location_);
    wanted.functor->implementation = &actual;
  }

  const Scope& scope_;
  Types& types_;
  Location location_;
  std::vector<Pair> pairs_;
  std::vector<std::pair<Module*, const Module*>> functors_;
  std::vector<DeclarationId> hidden_;
  std::map<DeclarationId, TypeId> private_definitions_;
};

}  // namespace

std::vector<DeclarationId> ascribe(const Scope& scope, const Module& actual, Module& signature,
                                   Location location) {
  return Ascription(scope, location).run(actual, signature);
}

}  // namespace mincc::typing
