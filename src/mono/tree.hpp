// The monomorphic program: every expression has a ground type, and patterns have become simple tests.
// Wherever a node has a list of arguments, they are evaluated from last to first.
#pragma once

#include <boost/variant/variant.hpp>
#include <string>

#include "mono/types.hpp"
#include "support/source.hpp"

namespace mincc::mono {

using ExprId = Id<struct ExprTag>;
using VariableId = Id<struct VariableTag>;
using LabelId = Id<struct LabelTag>;
using Exprs = boost::container::small_vector<ExprId, 3>;
using Variables = boost::container::small_vector<VariableId, 3>;

struct Use {
  VariableId variable;
};

/// An integer of any kind, a character, or the bits of a float.
struct Number {
  std::int64_t bits = 0;
};

struct Text {
  std::string bytes;
};

struct Lambda {
  Variables parameters;
  ExprId body;
  bool always_inline = false, never_inline = false, tail_mod_cons = false, is_library = false;
};

/// There may be fewer or more arguments than the function has parameters. The function is evaluated last.
struct Apply {
  ExprId function;
  Exprs arguments;
};

/// What an operation does depends on the types of its arguments and its result.
// clang-format off
enum class Operation : std::uint8_t {
  Negate, Add, Subtract, Multiply, Divide, Modulo, And, Or, Xor, ShiftLeft, ShiftRight, ShiftRightLogical,
  MultiplyHigh, Absolute, SquareRoot, Floor,
  Convert,      ///< between integers and floats, by value
  Reinterpret,  ///< between a float and its bits

  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, UnsignedLess,  // of numbers and enumerations
  Same,  ///< whether two values of any type have the same bits

  Length, Get, Set, UncheckedGet, UncheckedSet, Create, Blit, ArrayOf, Get64, Set64,  // of arrays and strings

  Identity,     ///< to another type with the same layout
  Opaque,       ///< the same, but hidden from the optimiser
  Placeholder,  ///< zeros and nulls
  Tag,          ///< the index of a value's constructor
};
// clang-format on

struct Primitive {
  Operation operation;
  Exprs arguments;
};

struct CallC {
  Name function;
  bool is_pure = false;
  Exprs arguments;
};

/// Makes a tuple, a record, a variant or an exception.
struct Construct {
  std::uint32_t constructor = 0;
  Exprs arguments;
};

/// Reads a field of an object that is known to have been made by `constructor`.
struct Project {
  ExprId object;
  std::uint32_t constructor = 0, field = 0;
};

/// Evaluates `value`, then `object`, and sets a field of that record.
struct Assign {
  ExprId object;
  std::uint32_t field = 0;
  ExprId value;
};

/// For recursive values: makes an object with blank fields, or with `object` and `model`, fills them in.
struct Reserve {
  std::uint32_t constructor = 0;
  ExprId object, model;
};

struct Binding {
  VariableId variable;  ///< none if the value is discarded
  ExprId value;
};

/// One binding, or any number of Lambdas that are in scope in each other.
using Definition = boost::container::small_vector<Binding, 1>;

struct Block {
  std::vector<Definition> definitions;
  ExprId result;
};

struct If {
  ExprId condition, then_branch, else_branch;
};

/// Chooses by an integer, a character or the index of a constructor.
struct Case {
  struct Range {
    std::int64_t low = 0, high = 0;
    std::uint32_t arm = 0;
  };
  ExprId subject;
  std::vector<Range> ranges;  ///< in increasing order, and disjoint
  Exprs arms;
  ExprId otherwise;  ///< none if the subject is always in one of the ranges
};

struct JoinPoint {
  LabelId label;
  Variables parameters;
  ExprId body;
};

/// `body` and the join points may jump to any of the join points.
struct Join {
  ExprId body;
  std::vector<JoinPoint> points;
};

struct Jump {
  LabelId label;
  Exprs arguments;
};

struct Try {
  ExprId body;
  VariableId exception;
  ExprId handler;
};

struct Raise {
  ExprId exception;
  bool is_reraise = false;
};

struct Unreachable {};

using Node = boost::variant<Use, Number, Text, Lambda, Apply, Primitive, CallC, Construct, Project, Assign,
                            Reserve, Block, If, Case, Join, Jump, Try, Raise, Unreachable>;

struct Expr {
  Node node;
  TypeId type;
  Location location;
};

struct Variable {
  Name name;
  TypeId type;
};

struct Program {
  Types types;
  IdVector<ExprId, Expr> exprs;
  IdVector<VariableId, Variable> variables;
  std::uint32_t label_count = 0;

  ExprId main;
  /// Bound at the start of `main`: the exceptions that primitives raise, and the handler of last resort.
  VariableId division_by_zero, out_of_bounds, uncaught;
};

}  // namespace mincc::mono
