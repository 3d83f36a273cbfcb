// Checks patterns, and collects the variables that they bind.
#pragma once

#include "typing/mismatch.hpp"

namespace mincc::typing {

/// One checker serves all the patterns whose variables must be distinct.
class PatternChecker {
 public:
  enum class Place { Let, Case };
  PatternChecker(const Scope& scope, Place place) : scope_(scope), loosens_aliases_(place == Place::Case) {}

  PatternId check(syntax::PatternId pattern, const Expected& expected);
  /// Checks the patterns as the alternatives of one or-pattern.
  PatternId check_alternatives(std::span<const syntax::PatternId> alternatives, const Expected& expected);
  /// Like `check` for a pattern that is just `name`.
  PatternId bind(const syntax::Identifier& name, TypeId type, PatternId inner = {});

  /// A `Value` for each variable so far, in order.
  const Entries& bound() const { return bound_; }

 private:
  using Node = decltype(Pattern::node);
  struct Known {
    Entry* entry = nullptr;
    bool is_bound = false;  ///< false while another alternative of an or-pattern has yet to bind it
  };

  PatternId check_alias(const syntax::AliasPattern& alias, const Expected& expected);
  PatternId check_tuple(syntax::PatternId id, const syntax::TuplePattern& tuple, const Expected& expected);
  PatternId check_constructor(syntax::PatternId id, const syntax::ConstructorPattern& source,
                              const Expected& expected);
  PatternId check_list(syntax::PatternId id, const syntax::ListPattern& list, const Expected& expected);
  PatternId check_record(syntax::PatternId id, const syntax::RecordPattern& record, const Expected& expected);
  PatternId check_open(const syntax::OpenPattern& open, const Expected& expected);
  /// The element type, once `id` has been required to be a `container` of something.
  Expected element_of(syntax::PatternId id, DeclarationId container, const Expected& expected);
  PatternId add(Node node, TypeId type, syntax::PatternId source);

  Scope scope_;
  bool loosens_aliases_;
  Entries bound_;
  std::unordered_map<Name, Known> known_;
};

}  // namespace mincc::typing
