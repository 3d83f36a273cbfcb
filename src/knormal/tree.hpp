// K-normal form: every intermediate value has a name, and every step is one instruction or one nested
// control structure. Closure form and virtual assembly are the same tree under further rules.
//
// Data is already flat. A source value is a list of register-sized values, so functions and statements have
// any number of results, and every call passes exactly the arguments that its function takes.
// Each variable is defined once, and is in scope in the rest of its body, nested bodies included.
//
// In closure form there is no LetRec. A function sees only its own variables and the globals, and binds what
// it captured again, under the same name, by a parameter or a load. In virtual assembly there are no globals.
#pragma once

#include <boost/variant/variant.hpp>
#include <deque>
#include <vector>

#include "ir/symbol.hpp"

namespace mincc::knormal {

using BodyId = Id<struct BodyTag>;
using FunctionId = Id<struct FunctionTag>;
using LabelId = Id<struct LabelTag>;

// ---- Statements. Those with `results` get them from whichever of their bodies yields.

/// Functions that are in scope in each other, and in the rest of the body.
struct LetRec {
  std::vector<FunctionId> functions;
};

struct If {
  ir::Values results;
  ir::Condition condition = ir::Condition::Equal;
  ir::ValueId left, right;
  BodyId then_body, else_body;
  Location location;
};

/// Runs `bodies[targets[selector]]`. The selector is an Int that is sure to be an index of `targets`.
struct Switch {
  ir::Values results;
  ir::ValueId selector;
  std::vector<std::uint32_t> targets;
  std::vector<BodyId> bodies;
  Location location;
};

struct JoinPoint {
  LabelId label;
  ir::Values parameters;
  BodyId body;
};

/// Runs `body`. It and the join points may jump to any of the join points, so this is also the only loop.
struct Join {
  ir::Values results;
  BodyId body;
  std::vector<JoinPoint> points;
};

/// Runs `body`, then `handler` if that raised. A jump out of `body` leaves the handler's protection.
struct Try {
  ir::Values results;
  BodyId body;
  ir::ValueId exception;  ///< a Ptr, in scope in `handler`
  BodyId handler;
};

/// Until closure conversion, every call of an ML function is an ApplyCls.
using Statement = boost::variant<ir::Instruction, LetRec, If, Switch, Join, Try>;

// ---- The ways for a body to end.

/// Gives the results of the statement or function that owns the body. A call whose results are yielded at
/// once, all the way out of the function and not through the body of a Try, is a tail call.
struct Yield {
  ir::Values values;
};

/// To a join point of an enclosing Join of the same function, from any depth.
struct Jump {
  LabelId label;
  ir::Values arguments;
};

struct Raise {
  ir::ValueId exception;
  bool is_reraise = false;  ///< it keeps the location of the first raise
  Location location;
};

struct Unreachable {};

using Exit = boost::variant<Yield, Jump, Raise, Unreachable>;

struct Body {
  std::vector<Statement> statements;
  Exit exit;
};

struct Function {
  ir::ValueId self;  ///< the Ptr variable that holds its closure and carries its name
  ir::Values parameters;
  ir::Types results;
  BodyId body;
  /// An ApplyCls reaches only functions of the class in its `access.alias`. Class 0 says nothing.
  ir::AliasClass call_class = ir::immutable;
  ir::Inlining inlining = ir::Inlining::Default;
  bool tail_mod_cons = false;  ///< the source asked for calls under a constructor to take no stack
  bool is_library = false;
  Location location;
  ir::SymbolId symbol;  ///< of its code, from closure form on
};

struct Program {
  ir::ValueTable values;
  ir::Symbols symbols;
  IdVector<BodyId, Body, std::deque<Body>> bodies;
  IdVector<FunctionId, Function, std::deque<Function>> functions;
  std::uint32_t label_count = 0;
  std::uint32_t alias_count = 1;

  /// The top-level definitions, in order. It yields nothing.
  BodyId main;
  /// What the runtime calls with an exception that nothing caught. A LetRec directly in `main` binds it,
  /// before anything can raise.
  FunctionId uncaught;

  /// From closure form on: all the functions.
  std::vector<FunctionId> definitions;
  /// In closure form: the variables that `main` binds at most once in a run, and that functions use.
  IdSet<ir::ValueId> globals;

  LabelId new_label() { return LabelId(label_count++); }
  ir::AliasClass new_alias_class() { return ir::AliasClass(alias_count++); }
};

}  // namespace mincc::knormal
