// The state of the type checker. A `Scope` is everything that depends on the place in the program; it is
// small, and is copied to enter a construct. The `Context` is what all places share.
#pragma once

#include <map>
#include <set>

#include "typing/check.hpp"
#include "typing/environment.hpp"
#include "typing/unify.hpp"

namespace mincc::typing {

struct Context;
using Steps = std::vector<Step>;

/// The `'a`s that annotations have named.
struct TypeVariables {
  Level level;
  bool is_closed = false;  ///< in a type declaration, which may use its parameters only
  std::vector<std::pair<Name, TypeId>> named;
};

/// A `let` without `rec` whose right-hand side is being checked, for the hint that `rec` is missing.
struct EnclosingLet {
  const syntax::Let* let;
  const EnclosingLet* outer;
};

/// A `(type a)` in scope.
struct LocalType {
  TypeId variable;
  const LocalType* outer;
};

/// Where a module is being built. A functor's body takes its names from the place of its definition, but
/// its site from the place of application.
struct Site {
  Level level = 0;
  Steps* steps = nullptr;  ///< receives the code
  Name path;               ///< "M.N." inside those modules
  bool is_local = false;   ///< inside an expression
  const LocalType* local_types = nullptr;
  std::vector<DeclarationId>* declared = nullptr;  ///< collects the types that a functor application makes
};

struct Scope : Site {
  Context* context = nullptr;
  const syntax::Tree* tree = nullptr;
  Names names;
  Sight sight = Sight::User;
  Name exception_path;  ///< like `path`, as OCaml prints it: "F(X)." in a functor
  bool is_library = false;
  bool defers = false;     ///< whether functions wait to be checked until they are used
  bool is_repeat = false;  ///< in a functor or a module type that has been checked once already
  TypeVariables* type_variables = nullptr;
  const EnclosingLet* enclosing_let = nullptr;

  template <class Tag>
  const auto& operator[](Id<Tag> node) const {
    return (*tree)[node];
  }
  Program& program() const;
  Types& types() const { return program().types; }
  Solver solver() const { return {types(), sight}; }
  TypeId new_variable() const { return types().variable(level); }
  /// `int`, `unit` or another predefined type without parameters.
  TypeId basic(DeclarationId declaration) const;

  bool sees(const Entry& entry) const { return is_library || !entry.is_internal; }
  /// Whether a functor or a module type may go unchecked until it is used.
  bool is_trusted() const;
  Entry* new_entry(Entry entry) const;
  void add(Entry* entry);
  void add(const Entries& entries);
  /// The members of `module` that can be seen from here.
  Entries members(const Module& module) const;
  Module* new_module(Entries members) const;
  DeclarationId declare(Declaration declaration) const;

  Scope at(const Site& site) const;
  Scope deeper() const;
  Scope inside_module(Name name) const;
  /// For a check whose code is not wanted.
  Scope dry_run() const;

  void warn(Diagnostic warning) const;
};

/// A module type is kept as text, and read again whenever a copy with types of its own is needed.
struct Signature {
  Scope scope;
  syntax::ModuleTypeId type;
};

/// A module as seen through a signature, and the types whose definitions that hides.
struct Sealed {
  const Module* module = nullptr;
  std::vector<DeclarationId> hidden;
};

/// A functor is kept as text too. It has a `body`, or else is known by its `result` type only.
struct Functor {
  Scope scope;
  syntax::FunctorParameter parameter;
  syntax::ModuleId body;
  syntax::ModuleTypeId result;
  const Module* implementation = nullptr;  ///< the functor that has been matched against this type
  bool is_type_only = false;  ///< after `module type of`, `body` serves only to give the result's type
  /// A functor that is another's parameter hides the types of its results only inside that other's body.
  bool is_revealed = false;
  std::vector<Sealed> results;
};

/// So is a library function, until it is used.
struct Deferred {
  Scope scope;
  const syntax::Item* item;
  Entries defined;  ///< empty until it has been checked
};

/// Thrown on meeting something whose error has already been reported.
struct Abandoned {};

struct Context {
  Context(const Library& modules, const Sources& files) : library(modules), sources(files) {}

  /// Keeps the first diagnostic at each place, for the body of a functor is checked more than once.
  void report(Diagnostic diagnostic);

  Program program;
  const Library& library;
  const Sources& sources;
  syntax::Dialect dialect = syntax::Dialect::OCaml;
  std::vector<Diagnostic> diagnostics;
  std::set<std::tuple<std::uint32_t, std::uint32_t, Diagnostic::Severity>> reported;
  int error_count = 0;
  bool has_given_up = false;

  Scope library_scope;                                ///< in which a library module starts
  std::unordered_map<Name, Module*> library_modules;  ///< null while it is being loaded
  std::vector<const Module*> earlier_units;
  Name current_unit;
  DeclarationId format_type, lazy_type;
  std::array<TypeId, predefined::option.index> basic_types;

  struct Application {
    const Module* result;
    std::vector<DeclarationId> declared;
  };
  /// The first application of each functor to each argument.
  std::map<std::pair<const Module*, const Module*>, Application> applications;
  std::size_t application_count = 0;

  // What the pointers in scopes and entries point to.
  Names::Storage name_nodes;
  std::deque<Entry> entries;
  std::deque<Module> modules;
  std::deque<Signature> signatures;
  std::deque<Functor> functors;
  std::deque<Deferred> deferred;
  std::deque<syntax::Tree> library_trees;
  Steps discarded_steps;
};

inline Program& Scope::program() const { return context->program; }

/// The attribute called `name`, or null.
const syntax::Attribute* find_attribute(const syntax::Attributes& attributes, std::string_view name);

/// "1 argument", "2 arguments".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace mincc::typing
