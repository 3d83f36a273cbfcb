// The typed tree: one flat program, with modules, functors, labels and annotations elaborated away.
// Constructors and fields are indices into the declaration that their type expands to.
#pragma once

#include <boost/variant/variant.hpp>
#include <string>
#include <unordered_map>
#include <vector>

#include "typing/types.hpp"

namespace mincc::typing {

using ExprId = Id<struct ExprTag>;
using PatternId = Id<struct PatternTag>;
using VariableId = Id<struct VariableTag>;
using ExceptionId = Id<struct ExceptionTag>;

struct Variable {
  Name name;
  TypeId type;
  Location location;
  Name module;  ///< "List" for `List.map`; empty in a local binding and in a program of one file
  /// Bound by `as` to a value whose pattern leaves out part of its type. In `Error _ as e -> e`, `e` is
  /// bound as an `(int, 'e) result` and may be used as a `(string, 'e) result`.
  bool may_change_type = false;
};

struct Exception {
  std::string name;  ///< as OCaml prints it
  std::vector<TypeId> arguments;
  bool is_local = false;  ///< made afresh each time that its `DeclareException` runs
};

/// An int, char, int32 or int64 (the node's type says which), a float or a string.
struct Constant {
  boost::variant<std::int64_t, double, std::string> value;
};

// ---- Patterns

struct AnyPattern {};
/// `x`, or `inner as x`. The alternatives of an or-pattern bind the same variables.
struct BindPattern {
  VariableId variable;
  PatternId inner;  ///< may be none
};
struct RangePattern {
  std::int64_t first, last;  ///< characters, first <= last
};
struct TuplePattern {
  std::vector<PatternId> components;
};
struct ConstructorPattern {
  std::uint32_t constructor;
  std::vector<PatternId> arguments;  ///< as many as declared, even for `C _`
};
struct ExceptionPattern {
  ExceptionId exception;
  std::vector<PatternId> arguments;
};
struct RecordPattern {
  std::vector<PatternId> fields;  ///< all, in order of declaration; those left out are `AnyPattern`s
};
struct ArrayPattern {
  std::vector<PatternId> elements;
};
struct OrPattern {
  std::vector<PatternId> alternatives;
};
struct LazyPattern {
  PatternId inner;
};

struct Pattern {
  boost::variant<AnyPattern, BindPattern, Constant, RangePattern, TuplePattern, ConstructorPattern,
                 ExceptionPattern, RecordPattern, ArrayPattern, OrPattern, LazyPattern>
      node;
  TypeId type;
  Location location;
};

// ---- Steps: what a block or the program does, in order

enum class Inlining : std::uint8_t { Default, Always, Never };

enum class Generalisation : std::uint8_t {
  None,     ///< no type variable was generalised
  Value,    ///< non-expansive. It may still have effects, as `(print_string "s"; fun x -> x)` does
  Relaxed,  ///< expansive, and generalised in covariant positions only
};

struct Binding {
  PatternId pattern;  ///< in a recursive `Let`, a plain variable
  ExprId value;
  Generalisation generalisation = Generalisation::None;
  Inlining inlining = Inlining::Default;
  bool is_exhaustive = true;
  bool tail_mod_cons = false;
  /// `value` is a tuple whose components run left to right, for OCaml treats this `let` as a `match`.
  bool left_to_right = false;
};

/// Inside a recursive group, its own variables are used at exactly their types.
struct Let {
  std::vector<Binding> bindings;  ///< run left to right
  /// The type variables that this group generalises. A variable that no `Let` quantifies is unconstrained:
  /// any one type will do for it.
  std::vector<TypeId> quantified;
  bool is_recursive = false;
  bool is_library = false;
};
/// Runs an expression of any type for its effects.
struct Evaluate {
  ExprId expr;
};
/// Only local exceptions have one.
struct DeclareException {
  ExceptionId exception;
};
using Step = boost::variant<Let, Evaluate, DeclareException>;

// ---- Expressions

/// The node's type is an instance of the variable's, once both are expanded.
struct Use {
  VariableId variable;
};
/// A use of an `external`, at the node's type.
struct External {
  Name name;
  std::uint32_t arity;  ///< the arrows that its declaration shows
  bool is_pure = false;
};
/// Patterns and default values of parameters have moved into the body.
struct Function {
  std::vector<VariableId> parameters;
  ExprId body;
};
/// The arguments may be fewer or more than the function's parameters.
struct Apply {
  ExprId function;
  std::vector<ExprId> arguments;
};
/// A run of `let`s and `;`s.
struct Block {
  std::vector<Step> steps;
  ExprId result;
};
struct If {
  ExprId condition, then, otherwise;  ///< a missing `else` has become `()`
};
struct Case {
  PatternId pattern;
  ExprId guard;  ///< may be none
  ExprId body;   ///< `assert false` for `-> .`
};
/// `match`, `function` and `try`. A `try` has no `cases`: it yields the scrutinee's value. When there are no
/// `handlers`, a scrutinee that is a `Tuple` runs left to right.
struct Match {
  ExprId scrutinee;
  std::vector<Case> cases;
  std::vector<Case> handlers;  ///< for exceptions that the scrutinee raises
  bool is_exhaustive = true;   ///< of `cases`
};
struct Tuple {
  std::vector<ExprId> components;
};
struct Construct {
  std::uint32_t constructor;
  std::vector<ExprId> arguments;
};
struct ConstructException {
  ExceptionId exception;
  std::vector<ExprId> arguments;
};
struct List {
  std::vector<ExprId> elements;
};
struct Array {
  std::vector<ExprId> elements;
};
struct Record {
  std::vector<ExprId> fields;  ///< all, in order of declaration; none where `base` supplies it
  ExprId base;                 ///< of `{base with ...}`, whose type arguments may differ; or none
};
struct GetField {
  ExprId record;
  std::uint32_t field;
};
struct SetField {
  ExprId record;
  std::uint32_t field;
  ExprId value;
};
struct While {
  ExprId condition, body;
};
struct For {
  VariableId counter;
  ExprId first, last, body;
  bool counts_down = false;
};
struct Lazy {
  ExprId body;
};
struct Assert {
  ExprId condition;  ///< none for `assert false`, which has any type
};

struct Expr {
  boost::variant<Constant, Use, External, Function, Apply, Block, If, Match, Tuple, Construct,
                 ConstructException, List, Array, Record, GetField, SetField, While, For, Lazy, Assert>
      node;
  TypeId type;
  Location location;
};

/// Nodes that `steps` does not reach are left-overs, such as the first check of a functor's body.
struct Program {
  Types types;
  IdVector<ExprId, Expr> exprs;
  IdVector<PatternId, Pattern> patterns;
  IdVector<VariableId, Variable> variables;
  IdVector<ExceptionId, Exception> exceptions;
  std::vector<Step> steps;

  /// What prelude.ml defines with `let`, `exception` and `type`, by name.
  struct Prelude {
    std::unordered_map<Name, VariableId> values;
    std::unordered_map<Name, ExceptionId> exceptions;
    std::unordered_map<Name, DeclarationId> types;
  } prelude;
};

}  // namespace mincc::typing
