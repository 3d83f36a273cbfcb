// What a place in the program expects and why, and the error when it gets something else.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

struct Reason {
  enum class Kind : std::uint8_t {
    None,
    Argument,  ///< number `position` of `call`
    Condition,
    MissingElse,
    Branch,   ///< the first is at `location`
    Element,  ///< of a list or an array, whose first is at `location`
    Tail,     ///< of a `::`
    Annotation,
    LoopBound,
    Field,         ///< its name is at `location`
    Constructor,   ///< its name is at `location`
    Subject,       ///< of a `match`, at `location`
    Pattern,       ///< of a `let`, at `location`
    RecordAccess,  ///< the only place for an inline record, apart from its constructor
  };
  Kind kind = Kind::None;
  Location location;
  std::uint32_t position = 0;
  const syntax::Apply* call = nullptr;
  TypeId whole;  ///< what the reason asks for, if only a part of that is expected here
};

struct Expected {
  TypeId type;
  Reason reason;

  /// For a component, an element or a function's body.
  Expected part(TypeId part_type) const;
};

/// Unifies the type of the expression `expr` with what is expected of it, or throws an error.
void require(const Scope& scope, syntax::ExprId expr, TypeId actual, const Expected& expected);
void require(const Scope& scope, syntax::PatternId pattern, TypeId actual, const Expected& expected);

/// "`subject` has type `actual`, but `expected` was expected", with notes on the clash and the reason.
Diagnostic mismatch(const Scope& scope, Location location, std::string_view subject, TypeId actual,
                    const Expected& expected, const Clash& clash);

/// The source at `location` in backquotes, if it is short; otherwise `otherwise`.
std::string quote(const Scope& scope, Location location, std::string_view otherwise);

}  // namespace mincc::typing
