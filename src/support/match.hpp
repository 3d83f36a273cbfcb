// Case analysis on a boost::variant, with one lambda for each kind of node.
#pragma once

#include <boost/variant/apply_visitor.hpp>
#include <boost/variant/get.hpp>
#include <boost/variant/variant.hpp>
#include <utility>

namespace mincc {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
  // Without this, a kind that has no case could be converted to one that has.
  template <class Unhandled>
  void operator()(const volatile Unhandled&) const = delete;
};

/// Calls the case that fits `node`. A kind of node without a case fails the build.
template <class Variant, class... Cases>
decltype(auto) match(Variant&& node, Cases&&... cases) {
  return boost::apply_visitor(Overloaded<std::decay_t<Cases>...>{std::forward<Cases>(cases)...},
                              std::forward<Variant>(node));
}

}  // namespace mincc
