// What the simplifier knows about the code that it has written so far.
#pragma once

#include "knormal/census.hpp"

namespace mincc::knormal {

using ClosureId = Id<struct ClosureTag>;
using GroupId = Id<struct GroupTag>;
using ObjectId = Id<struct ObjectTag>;

/// What a function does with a value, and so what it would gain from knowing it.
struct Interest {
  bool is_called : 1 = false;     ///< here, or by a function that could be inlined here
  bool is_inspected : 1 = false;  ///< tested, or loaded from
};

struct Variable {
  Usage usage;
  Interest interest;
  ir::ValueId replacement;  ///< what stands for it in the copy under way; none if itself
  ClosureId closure;        ///< if a LetRec binds it
  ObjectId object;          ///< if an allocation does
};

/// The outcome of a TupleAlloc, or of an ArrayAlloc, whose one field is its length.
struct Object {
  ir::Shape shape;
  ir::Values fields;
  bool is_array = false;
};

/// A function that a LetRec of the output binds, or will bind if it turns out to be needed.
struct Closure {
  enum class State : std::uint8_t { Waiting, Open, Done };

  FunctionId function;  ///< the original while Waiting, then the simplified one
  ir::ValueId self;
  GroupId group;
  State state = State::Waiting;
  bool is_called_once = false;
  bool is_recursive = false;  ///< it was used while Open. Every cycle of calls has such a function
  bool is_being_inlined = false;
  bool has_user_code = false;  ///< that did not come from the library
  int size = 0;                ///< with the functions inside it
};

/// A LetRec of the output.
struct Group {
  ClosureId owner;       ///< the function that it is in
  std::size_t position;  ///< among the statements of the unfinished bodies
  Location site;         ///< the call whose location its code takes, if any
  int open_members = 0;
  int outside_uses = 0;
};

struct Knowledge {
  IdVector<ir::ValueId, Variable> variables;
  IdVector<ObjectId, Object> objects;
  IdVector<ClosureId, Closure, std::deque<Closure>> closures;
  IdVector<GroupId, Group, std::deque<Group>> groups;

  /// Constants have entries too, which say nothing. The reference lasts until the next call.
  Variable& operator[](ir::ValueId value) { return variables.grown(value); }
};

/// `main` is treated as the first function.
constexpr ClosureId main_closure{0};

}  // namespace mincc::knormal
