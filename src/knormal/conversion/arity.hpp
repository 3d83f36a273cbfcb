// Arity: how many arguments a closure takes at once.
//
// A function that is called by name takes all its parameters. A closure can reach any call of its type, so
// all the closures of one type must agree: they take as many arguments as the one with the fewest
// parameters. If every `int -> int -> int` in the program is a `fun a b -> ...`, a call through a closure
// passes both at once and tests nothing at run time. Linear time.
#pragma once

#include "mono/tree.hpp"

namespace mincc::knormal {

class Arities {
 public:
  explicit Arities(const mono::Program& program);

  std::uint32_t of_closure(mono::TypeId type) const;
  /// The number of parameters of the Lambda that `variable` is bound to, or 0.
  std::uint32_t of_name(mono::VariableId variable) const { return parameter_counts_[variable]; }
  /// Whether a named function is used other than by calling it.
  bool escapes(mono::VariableId variable) const { return escaping_.contains(variable); }

 private:
  /// What the program does with one function type.
  struct Demands {
    std::vector<std::uint32_t> closures;  ///< each one's number of parameters
    std::vector<std::uint32_t> calls;     ///< each one's number of arguments
  };

  void collect(const mono::Program& program);
  void note_call(const mono::Types& types, mono::TypeId type, std::uint32_t arity, std::uint32_t arguments);

  IdVector<mono::VariableId, std::uint32_t> parameter_counts_;
  IdSet<mono::VariableId> escaping_;
  IdVector<mono::TypeId, Demands> demands_;
  IdVector<mono::TypeId, std::uint32_t> arities_;
};

}  // namespace mincc::knormal
