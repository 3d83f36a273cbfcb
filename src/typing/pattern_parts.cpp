#include "typing/pattern_parts.hpp"

#include "support/match.hpp"

namespace mincc::typing {

std::span<const PatternId> parts_of(const Pattern& pattern) {
  using Parts = std::span<const PatternId>;
  return match(
      pattern.node, [](const AnyPattern&) { return Parts(); }, [](const BindPattern&) { return Parts(); },
      [](const Constant&) { return Parts(); }, [](const RangePattern&) { return Parts(); },
      [](const OrPattern&) { return Parts(); },
      [](const TuplePattern& tuple) { return Parts(tuple.components); },
      [](const ConstructorPattern& constructor) { return Parts(constructor.arguments); },
      [](const ExceptionPattern& exception) { return Parts(exception.arguments); },
      [](const RecordPattern& record) { return Parts(record.fields); },
      [](const ArrayPattern& array) { return Parts(array.elements); },
      [](const LazyPattern& lazy) { return Parts(&lazy.inner, 1); });
}

}  // namespace mincc::typing
