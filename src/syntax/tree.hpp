// The syntax tree of one file. Nodes live in the tree's vectors and name their children by id. An id
// that is "none" tests false, and marks an optional part that is absent.
//
// The parser removes the sugar that needs no types:
//     a + b, -a, !a, a && b      Apply of a Variable named "+", "~-", "!", "&&" (but -1 is a Constant)
//     a.(i), s.[i] <- c          Apply of Array.get, of Bytes.set
//     let f x : t = e            let f = fun x -> (e : t)
//     let x : t = e              let (x : t) = e
//     {x; y}, ~x, ?x             {x = x; y = y}, ~x:x, ?x:x
//     let* x = a and* y = b in c ( let* ) (( and* ) a b) (fun (x, y) -> c)
//     (), true, false            Construct of "()", "true", "false"
//     module F (X : S) : T = M   module F = functor (X : S) -> (M : T)
//     e;; at the top level       Evaluate
#pragma once

#include <boost/variant/variant.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/id.hpp"
#include "support/name.hpp"
#include "support/source.hpp"

namespace mincc::syntax {

using TypeId = Id<struct TypeTag>;
using PatternId = Id<struct PatternTag>;
using ExprId = Id<struct ExprTag>;
using ModuleId = Id<struct ModuleTag>;
using ModuleTypeId = Id<struct ModuleTypeTag>;
using ItemId = Id<struct ItemTag>;

// ---- Names, constants and attributes

struct Identifier {
  Name name;
  Location location;
};

/// `x` or `M.N.x`.
struct Path {
  std::vector<Name> modules;
  Name name;
  Location location;
};

/// How an argument is passed: plainly, as `~name:` or as `?name:`.
struct Label {
  enum class Kind { Positional, Labelled, Optional };
  Kind kind = Kind::Positional;
  Name name;

  friend bool operator==(const Label&, const Label&) = default;
};

struct Constant {
  enum class Kind { Int, Int32, Int64, Char, Float, String };
  Kind kind = Kind::Int;
  std::int64_t integer = 0;  ///< of the first four kinds, checked and wrapped to the kind's range
  double real = 0;
  std::string text;  ///< of a string, with its escapes decoded
};

/// `[@inline never]`. An "ocaml." prefix is dropped. The payload is kept only if it is one word or string.
struct Attribute {
  Name name;
  std::string payload;
  Location location;
};
using Attributes = std::vector<Attribute>;

// ---- Types

struct AnyType {};
struct TypeVariable {
  Name name;  ///< without the quote
};
struct ArrowType {
  Label label;
  TypeId parameter, result;  ///< `?x:int -> t` has the parameter `int`
};
struct TupleType {
  std::vector<TypeId> elements;
};
/// `int`, `'a list`, `(k, v) Hashtbl.t`. In `Set.Make(String).t` the path is `t`, `inside` the application.
struct NamedType {
  Path path;
  std::vector<TypeId> arguments;
  ModuleId inside;
};
/// `t as 'a`.
struct AliasType {
  TypeId type;
  Name variable;
};
/// `'a 'b. t`, only as the whole annotation of a let-bound name.
struct PolymorphicType {
  std::vector<Identifier> variables;
  TypeId body;
};

struct Type {
  boost::variant<AnyType, TypeVariable, ArrowType, TupleType, NamedType, AliasType, PolymorphicType> node;
  Location location;
};

// ---- Type and exception declarations

struct FieldDeclaration {
  Identifier name;
  bool is_mutable = false;
  TypeId type;
};

/// `C`, `C of a * b` (two arguments), or `C of { ... }` (no arguments, some fields).
struct ConstructorDeclaration {
  Identifier name;
  std::vector<TypeId> arguments;
  std::vector<FieldDeclaration> fields;
};

struct TypeParameter {
  enum class Variance { Unstated, Covariant, Contravariant };
  Identifier name;  ///< "_" if anonymous
  Variance variance = Variance::Unstated;
};

struct TypeDeclaration {
  enum class Kind { Abstract, Variant, Record };
  Identifier name;
  std::vector<TypeParameter> parameters;
  TypeId manifest;  ///< the `u` of `type t = u` and of `type t = u = A | B`
  Kind kind = Kind::Abstract;
  std::vector<ConstructorDeclaration> constructors;
  std::vector<FieldDeclaration> fields;
  bool is_private = false;
  Attributes attributes;
  Location location;
};

// ---- Patterns

struct AnyPattern {};
struct VariablePattern {
  Name name;
};
struct AliasPattern {
  PatternId pattern;
  Identifier name;
};
/// `'a' .. 'z'`, with low <= high.
struct RangePattern {
  unsigned char low, high;
};
struct TuplePattern {
  std::vector<PatternId> elements;
};
/// `C`, `C p`; `C (p, q)` has a TuplePattern as its argument.
struct ConstructorPattern {
  Path constructor;
  PatternId argument;
};
/// `[]`, `[p; q]` without a tail, and `p :: q :: tail`.
struct ListPattern {
  std::vector<PatternId> elements;
  PatternId tail;
};
struct ArrayPattern {
  std::vector<PatternId> elements;
};
struct RecordPattern {
  struct Field {
    Path name;
    PatternId pattern;
  };
  std::vector<Field> fields;
};
struct OrPattern {
  std::vector<PatternId> alternatives;
};
struct AnnotatedPattern {
  PatternId pattern;
  TypeId type;
};
struct LazyPattern {
  PatternId pattern;
};
/// `exception p`. The parser accepts it wherever a pattern may stand.
struct ExceptionPattern {
  PatternId pattern;
};
/// `M.(p)`.
struct OpenPattern {
  Path module;
  PatternId pattern;
};

struct Pattern {
  boost::variant<AnyPattern, VariablePattern, Constant, AliasPattern, RangePattern, TuplePattern,
                 ConstructorPattern, ListPattern, ArrayPattern, RecordPattern, OrPattern, AnnotatedPattern,
                 LazyPattern, ExceptionPattern, OpenPattern>
      node;
  Location location;
};

// ---- Expressions

struct Variable {
  Path path;
};

/// A run of `let ... in` and `e;` steps, however long, and the expression that gives its value. The steps
/// are the items Let, Evaluate, Open, ModuleDefinition and ExceptionDefinition.
struct Block {
  std::vector<ItemId> steps;
  ExprId result;
};

struct Parameter {
  Label label;
  PatternId pattern;     ///< none for `(type a)`
  ExprId default_value;  ///< of `?(x = e)`
  Identifier new_type;   ///< the `a` of `(type a)`
};
/// `fun p q -> body`, with at least one parameter. `function cases` is a Match instead.
struct Function {
  std::vector<Parameter> parameters;
  ExprId body;
};

struct Argument {
  Label label;
  ExprId value;
};
struct Apply {
  ExprId function;
  std::vector<Argument> arguments;
  bool is_operator = false;  ///< written as `a + b`, `-a` or `a.(i)`
};

struct Case {
  PatternId pattern;
  ExprId guard, body;
};
struct Match {
  enum class Kind { Match, Try, Function };
  Kind kind;
  ExprId subject;  ///< none for `function`
  std::vector<Case> cases;
};

struct Tuple {
  std::vector<ExprId> elements;
};
/// `C`, `C e`; `C (a, b)` has a Tuple as its argument.
struct Construct {
  Path constructor;
  ExprId argument;
};
/// `[]`, `[a; b]` without a tail, and `a :: b :: tail`.
struct List {
  std::vector<ExprId> elements;
  ExprId tail;
};
struct Array {
  std::vector<ExprId> elements;
};
struct Record {
  struct Field {
    Path name;
    ExprId value;
  };
  ExprId base;  ///< of `{ base with ... }`
  std::vector<Field> fields;
};
/// `record.field`, or with a new value `record.field <- new_value`.
struct FieldAccess {
  ExprId record;
  Path field;
  ExprId new_value;
};
struct If {
  ExprId condition, then_branch, else_branch;  ///< the last may be none
};
struct While {
  ExprId condition, body;
};
struct For {
  Identifier index;  ///< may be "_"
  ExprId first, last;
  bool is_downward;
  ExprId body;
};
/// `(e : type)`, `(e :> coerced_to)` or `(e : type :> coerced_to)`.
struct Annotated {
  ExprId value;
  TypeId type, coerced_to;
};
struct Assert {
  ExprId condition;
};
struct Lazy {
  ExprId value;
};

struct Expr {
  boost::variant<Constant, Variable, Block, Function, Apply, Match, Tuple, Construct, List, Array, Record,
                 FieldAccess, If, While, For, Annotated, Assert, Lazy>
      node;
  Location location;      ///< with the brackets around it, as in OCaml's Match_failure
  Attributes attributes;  ///< `(f [@tailcall]) x` has them on `f`, `fun [@inline] x -> e` on the Function
};

// ---- Modules

struct ModulePath {
  Path path;
};
struct Structure {
  std::vector<ItemId> items;
};
/// The `(X : S)` of a functor. `()` has no type; `(_ : S)` and the `S` of `S -> T` have the name "_".
struct FunctorParameter {
  Identifier name;
  ModuleTypeId type;
};
struct Functor {
  FunctorParameter parameter;
  ModuleId body;
};
struct FunctorApplication {
  ModuleId functor, argument;  ///< `F ()` has no argument
};
struct ConstrainedModule {
  ModuleId module;
  ModuleTypeId type;
};

struct Module {
  boost::variant<ModulePath, Structure, Functor, FunctorApplication, ConstrainedModule> node;
  Location location;
};

struct ModuleTypePath {
  Path path;
};
struct Signature {
  std::vector<ItemId> items;
};
struct FunctorType {
  FunctorParameter parameter;
  ModuleTypeId result;
};
/// `type 'a M.t = u` has a type; `module M = N` has a module instead. `:=` is destructive.
struct WithConstraint {
  Path path;
  std::vector<TypeParameter> parameters;
  TypeId type;
  ModuleId module;
  bool is_destructive = false;
};
struct ConstrainedModuleType {
  ModuleTypeId base;
  std::vector<WithConstraint> constraints;
};
/// `module type of M`.
struct TypeOfModule {
  ModuleId module;
};

struct ModuleType {
  boost::variant<ModuleTypePath, Signature, FunctorType, ConstrainedModuleType, TypeOfModule> node;
  Location location;
};

// ---- Items of structures, signatures and blocks

struct Binding {
  PatternId pattern;
  ExprId value;
  Attributes attributes;  ///< of `let[@inline] f ...` and of `let f ... [@@inline]`
  Location location;
};
struct Let {
  bool is_recursive = false;
  std::vector<Binding> bindings;
};
/// An expression of any type, run for its effects.
struct Evaluate {
  ExprId value;
};
/// `val x : t`, or with a primitive `external x : t = "primitive"` (the last string, if there are two).
struct ValueDeclaration {
  Identifier name;
  TypeId type;
  std::optional<std::string> primitive;
};
struct TypeDefinition {
  bool is_recursive = true;  ///< false for `type nonrec`
  std::vector<TypeDeclaration> declarations;
};
/// `exception C of t`, or `exception C = same_as`.
struct ExceptionDefinition {
  ConstructorDeclaration constructor;
  std::optional<Path> same_as;
};
/// `module M = module`; in a signature that is an alias.
struct ModuleDefinition {
  Identifier name;  ///< may be "_"
  ModuleId module;
};
/// `module M : type`, in a signature.
struct ModuleDeclaration {
  Identifier name;
  ModuleTypeId type;
};
struct ModuleTypeDefinition {
  Identifier name;
  ModuleTypeId type;  ///< none if abstract
};
/// `open M`; `M.(e)` is a Block that starts with one.
struct Open {
  ModuleId module;
};
struct Include {
  ModuleId module;
};
/// `include S`, in a signature.
struct IncludeSignature {
  ModuleTypeId type;
};

struct Item {
  boost::variant<Let, Evaluate, ValueDeclaration, TypeDefinition, ExceptionDefinition, ModuleDefinition,
                 ModuleDeclaration, ModuleTypeDefinition, Open, Include, IncludeSignature>
      node;
  Location location;
  /// `[@@...]` after the item. Let and TypeDefinition have theirs on each binding and declaration instead.
  Attributes attributes;
};

struct Tree {
  std::vector<ItemId> top_level;  ///< the structure of a .ml file, or the signature of a .mli file

  IdVector<TypeId, Type> types;
  IdVector<PatternId, Pattern> patterns;
  IdVector<ExprId, Expr> expressions;
  IdVector<ModuleId, Module> modules;
  IdVector<ModuleTypeId, ModuleType> module_types;
  IdVector<ItemId, Item> items;

  const Type& operator[](TypeId id) const { return types[id]; }
  const Pattern& operator[](PatternId id) const { return patterns[id]; }
  const Expr& operator[](ExprId id) const { return expressions[id]; }
  const Module& operator[](ModuleId id) const { return modules[id]; }
  const ModuleType& operator[](ModuleTypeId id) const { return module_types[id]; }
  const Item& operator[](ItemId id) const { return items[id]; }
};

}  // namespace mincc::syntax
