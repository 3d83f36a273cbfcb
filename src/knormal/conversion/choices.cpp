// K-normal conversion of `if` and of cases. A condition becomes branches, without making a bool first.
#include <limits>

#include "knormal/conversion/converter.hpp"
#include "knormal/conversion/dispatch.hpp"

namespace mincc::knormal {
namespace {

using mono::Operation;

std::optional<ir::Condition> condition_of(Operation operation) {
  switch (operation) {
    case Operation::Equal: return ir::Condition::Equal;
    case Operation::NotEqual: return ir::Condition::NotEqual;
    case Operation::Less: return ir::Condition::Less;
    case Operation::LessEqual: return ir::Condition::LessEqual;
    case Operation::Greater: return ir::Condition::Greater;
    case Operation::GreaterEqual: return ir::Condition::GreaterEqual;
    case Operation::UnsignedLess: return ir::Condition::Below;
    default: return std::nullopt;
  }
}

/// The least and greatest values that a Case can meet in a subject of `type`.
mono::Case::Range whole_range(mono::Types& types, mono::TypeId type) {
  using Limits = std::numeric_limits<std::int64_t>;
  if (types[type].has_constructors())
    return {0, static_cast<std::int64_t>(types.constructors(type).size()) - 1};
  if (types[type].kind == mono::Kind::Char) return {0, std::numeric_limits<unsigned char>::max()};
  if (types[type].kind == mono::Kind::Int) return {Limits::min() / 2, Limits::max() / 2};
  return {Limits::min(), Limits::max()};
}

/// `ranges`, and whatever they leave out of `rest`.
std::vector<mono::Case::Range> with_gaps(const std::vector<mono::Case::Range>& ranges,
                                         mono::Case::Range rest) {
  std::vector<mono::Case::Range> all;
  for (const mono::Case::Range& range : ranges) {
    if (rest.low < range.low) all.push_back({rest.low, range.low - 1, rest.arm});
    all.push_back(range);
    if (range.high == rest.high) return all;
    rest.low = range.high + 1;
  }
  all.push_back(rest);
  return all;
}

}  // namespace

/// Evaluates the operands, if `primitive` is a comparison that one instruction can make.
std::optional<Converter::Comparison> Converter::comparison(const mono::Primitive& primitive) {
  auto condition = condition_of(primitive.operation);
  if (primitive.operation == Operation::Same) {
    const ir::Types& compared = slots(type_of(primitive.arguments[0]));
    if (compared.size() == 1 && compared[0] != ir::Type::Float) condition = ir::Condition::Equal;
  }
  if (!condition) return std::nullopt;
  const Arguments operands = convert_all(primitive.arguments);
  const ir::ValueId unit = emitter_.number(ir::Type::Int, 0);
  if (operands[0].empty()) return Comparison{*condition, unit, unit};
  return Comparison{*condition, operands[0][0], operands[1][0]};
}

ir::Values Converter::choose(mono::ExprId condition, const ir::Types& results, const Contents& if_true,
                             const Contents& if_false) {
  if (const auto* nested = as<mono::If>(condition))
    return choose_by_parts(*nested, results, if_true, if_false);
  const auto* primitive = as<mono::Primitive>(condition);
  std::optional<Comparison> test = primitive != nullptr ? comparison(*primitive) : std::nullopt;
  if (!test) test = {ir::Condition::NotEqual, convert(condition)[0], emitter_.number(ir::Type::Int, 0)};
  return emitter_.branch(results, test->condition, test->left, test->right, if_true, if_false);
}

/// `&&`, `||` and `not` are all an If. Both of its branches may lead to either outcome, so those are shared.
ir::Values Converter::choose_by_parts(const mono::If& condition, const ir::Types& results,
                                      const Contents& if_true, const Contents& if_false) {
  const LabelId true_label = emitter_.program.new_label(), false_label = emitter_.program.new_label();
  const auto go_to = [&](LabelId label) {
    emitter_.end(Jump{label});
    return emitter_.zeros(results);
  };
  const auto decide_by = [&](mono::ExprId part) {
    if (const auto* known = as<mono::Construct>(part))
      return go_to(known->constructor == 1 ? true_label : false_label);
    return choose(
        part, results, [&] { return go_to(true_label); }, [&] { return go_to(false_label); });
  };
  const BodyId tests = emitter_.body([&] {
    return choose(
        condition.condition, results, [&] { return decide_by(condition.then_branch); },
        [&] { return decide_by(condition.else_branch); });
  });
  const Join statement{
      emitter_.variables(results),
      tests,
      {{true_label, {}, emitter_.body(if_true)}, {false_label, {}, emitter_.body(if_false)}}};
  emitter_.add(statement);
  return statement.results;
}

ir::Values Converter::select(const mono::Case& choice, mono::TypeId type) {
  const mono::TypeId subject_type = type_of(choice.subject);
  const ir::Values subject = convert(choice.subject);
  const auto emit_arm = [&](std::uint32_t arm) {
    return convert(arm < choice.arms.size() ? choice.arms[arm] : choice.otherwise);
  };
  mono::Case::Range rest = whole_range(source_.types, subject_type);
  rest.arm = choice.arms.size();
  const auto ranges = choice.otherwise ? with_gaps(choice.ranges, rest) : choice.ranges;

  const Layout& layout = layouts_.of(subject_type);
  if (layout.test == Layout::Test::Null && ranges.size() == 2) {
    return emitter_.branch(
        slots(type), ir::Condition::Equal, subject[layout.pointer_slot.value_or(0)],
        emitter_.number(ir::Type::Ptr, 0), [&] { return emit_arm(ranges[layout.null_constructor].arm); },
        [&] { return emit_arm(ranges[1 - layout.null_constructor].arm); });
  }
  const bool is_data = source_.types[subject_type].has_constructors();
  return dispatch(emitter_, is_data ? objects_.tag(subject_type, subject) : subject[0], ranges, slots(type),
                  emit_arm);
}

}  // namespace mincc::knormal
