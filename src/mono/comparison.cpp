// Derives equality and order. Constant constructors come before the others, then fields count from left to
// right; arrays compare by length first. The last field is compared by a tail call, so lists take no stack.
#include "mono/derived.hpp"

namespace mincc::mono {

ExprId Derived::test(Operation comparison, ExprId left, ExprId right) {
  if (make_.types.is_scalar(make_.type_of(left))) return make_.test(comparison, left, right);
  if (comparison == Operation::Equal || comparison == Operation::NotEqual) {
    const auto is_constant = [&](ExprId side) {
      return make_.as<Construct>(side) != nullptr && make_.as<Construct>(side)->arguments.empty();
    };
    if (is_constant(left)) std::swap(left, right);
    if (is_constant(right)) {  // as in `list = []`
      Case choice{left,
                  {},
                  {make_.boolean(comparison == Operation::Equal)},
                  make_.boolean(comparison != Operation::Equal)};
      choice.ranges = {{make_.as<Construct>(right)->constructor, make_.as<Construct>(right)->constructor, 0}};
      return make_.add(choice, make_.bool_type);
    }
    const ExprId equal = relate(Job::Equal, left, right);
    return comparison == Operation::Equal ? equal : make_.negation(equal);
  }
  const ExprId order = relate(Job::Order, left, right);
  if (comparison == Operation::Greater) return make_.test(Operation::Equal, order, make_.integer(1));
  if (comparison == Operation::GreaterEqual)
    return make_.test(Operation::UnsignedLess, order, make_.integer(2));
  return make_.test(comparison, order, make_.integer(0));
}

ExprId Derived::relate(Job job, ExprId left, ExprId right) {
  const TypeId type = make_.type_of(left), result = is_test(job) ? make_.bool_type : make_.int_type;
  const Kind kind = make_.types[type].kind;
  if (kind == Kind::String)
    return make_.call_prelude(is_test(job) ? "equal_strings" : "compare_strings", {left, right}, result);
  if (!make_.types.is_scalar(type)) return call(job, type, {left, right}, result);
  if (job == Job::Equivalent && kind == Kind::Float)
    return make_.test(Operation::Equal, compare(left, right), make_.integer(0));
  if (is_test(job)) return make_.test(Operation::Equal, left, right);
  const char* on_floats = job == Job::Compare ? "compare_floats" : "order_floats";
  return make_.call_prelude(kind == Kind::Float ? on_floats : "compare_scalars", {left, right}, result);
}

ExprId Derived::tie(Job job) { return is_test(job) ? make_.boolean(true) : make_.integer(0); }

/// The outcome `first`, but if that is a tie, `second`.
ExprId Derived::unless_tied(Job job, ExprId first, ExprId second) {
  if (is_test(job)) return make_.branch(first, second, make_.boolean(false));
  const VariableId order = make_.variable(make_.int_type, Name("order"));
  const ExprId is_tied = make_.test(Operation::Equal, make_.use(order), tie(job));
  return make_.let(order, first, make_.branch(is_tied, second, make_.use(order)));
}

ExprId Derived::write_relation(Job job, VariableId left, VariableId right) {
  const TypeId type = make_.type_of(left);
  const Kind kind = make_.types[type].kind;
  const auto refusal = [&] {
    return make_.call_prelude("compare_functions", {make_.unit()},
                              is_test(job) ? make_.bool_type : make_.int_type);
  };
  ExprId outcome;
  if (kind == Kind::Function) {
    outcome = refusal();
  } else if (is_lazy(type)) {  // Once forced, it stands for its value.
    const ExprId both_forced = make_.branch(is_forced(left), is_forced(right), make_.boolean(false));
    outcome = make_.branch(both_forced, relate(job, forced_value(left), forced_value(right)), refusal());
  } else {
    outcome = kind == Kind::Array ? relate_arrays(job, left, right) : relate_data(job, left, right);
  }
  // `compare` does not look inside a value that it meets on both sides; `=` must, to find a NaN.
  if (job == Job::Equal || job == Job::Order || kind == Kind::Tuple) return outcome;
  return make_.branch(make_.test(Operation::Same, make_.use(left), make_.use(right)), tie(job), outcome);
}

ExprId Derived::relate_arrays(Job job, VariableId left, VariableId right) {
  const VariableId index = make_.variable(make_.int_type, Name("i"));
  const LabelId again = make_.label();
  const ExprId elements =
      relate(job, make_.element(left, make_.use(index)), make_.element(right, make_.use(index)));
  const ExprId next = make_.add(Jump{again, {make_.plus(make_.use(index), 1)}}, make_.type_of(elements));
  const ExprId step = make_.branch(make_.test(Operation::Less, make_.use(index), make_.length(left)),
                                   unless_tied(job, elements, next), tie(job));
  return unless_tied(job, relate(job, make_.length(left), make_.length(right)),
                     make_.loop(again, index, make_.integer(0), step));
}

/// The rank of a constant constructor. Those of the others follow, from 2^31.
ExprId Derived::sort_key(VariableId value) {
  std::int64_t next_constant = 0, next_other = std::int64_t{1} << 31;
  return make_.by_constructor(value, make_.int_type, [&](std::uint32_t index) {
    const bool is_constant = make_.types.constructors(make_.type_of(value))[index].fields.empty();
    return make_.integer(is_constant ? next_constant++ : next_other++);
  });
}

ExprId Derived::relate_data(Job job, VariableId left, VariableId right) {
  const TypeId type = make_.type_of(left), result = is_test(job) ? make_.bool_type : make_.int_type;
  const ExprId by_fields = make_.by_constructor(left, result, [&](std::uint32_t index) {
    ExprId outcome;
    for (auto field = static_cast<std::uint32_t>(make_.types.constructors(type)[index].fields.size());
         field-- > 0;) {
      const ExprId first = relate(job, make_.project(make_.use(left), index, field),
                                  make_.project(make_.use(right), index, field));
      outcome = outcome ? unless_tied(job, first, outcome) : first;
    }
    return outcome ? outcome : tie(job);
  });
  if (make_.types.constructors(type).size() <= 1) return by_fields;
  const ExprId same_tag =
      make_.test(Operation::Equal, make_.tag(make_.use(left)), make_.tag(make_.use(right)));
  return make_.branch(same_tag, by_fields,
                      is_test(job) ? make_.boolean(false) : relate(job, sort_key(left), sort_key(right)));
}

}  // namespace mincc::mono
