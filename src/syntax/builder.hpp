// What the grammar's actions share while one file is parsed: the growing tree, the constants and
// attributes that the lexer set aside, and the depth of nesting.
#pragma once

#include "syntax/token.hpp"

namespace mincc::syntax {

inline Location join(Location first, Location last) { return {first.begin, last.end}; }

class Builder {
 public:
  explicit Builder(Tokens& tokens);

  Tree tree;

  TypeId add(Type&& type);
  PatternId add(Pattern&& pattern);
  ExprId add(Expr&& expression);
  ModuleId add(Module&& module);
  ModuleTypeId add(ModuleType&& type);
  ItemId add(Item&& item);

  template <class NodeId>
  Location location(NodeId id) const {
    return tree[id].location;
  }
  const Constant& constant(const Token& token) const { return tokens_.constants[token.constant]; }

  /// Moves into `owner` the attributes with so many at signs that follow the token which ends at `end`, or
  /// that precede the token which starts at `begin`. The first to claim an attribute gets it.
  void claim_attributes_after(std::uint32_t end, int at_signs, Attributes& owner);
  void claim_attributes_before(std::uint32_t begin, Attributes& owner);

  /// One more level of the parser's recursion, for as long as it lives.
  class Level {
   public:
    Level(Builder& builder, Location location);
    ~Level();
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    Builder& builder_;
    int deepest_outside_;
  };
  /// Accounts for levels that a loop puts on top of what the current Level has read, as in `a + b + c`.
  void deepen(std::size_t levels, Location location);

 private:
  void claim_attributes(std::uint32_t Location::*side, std::uint32_t offset, int at_signs, Attributes& owner);

  Tokens& tokens_;
  int depth_ = 0;
  int deepest_ = 0;  ///< the greatest depth of a node inside the current Level
};

}  // namespace mincc::syntax
