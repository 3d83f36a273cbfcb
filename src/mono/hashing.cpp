// Derives `Hashtbl.hash`. Its values decide the order in which a table is traversed, so they must be OCaml's:
// a breadth-first walk of OCaml's layout that mixes in each header and each leaf, up to a limit.
// The prelude has the mixing functions, and the queue of parts still to visit.
#include <algorithm>

#include "mono/derived.hpp"

namespace mincc::mono {

bool Derived::is_leaf(TypeId type) {
  return make_.types.is_scalar(type) || make_.types[type].kind == Kind::String;
}

ExprId Derived::mix_leaf(ExprId hash, ExprId leaf) {
  const auto mix = [&](const char* function) {
    return make_.call_prelude(function, {hash, leaf}, make_.int_type);
  };
  switch (make_.types[make_.type_of(leaf)].kind) {
    case Kind::String: return mix("mix_string");
    case Kind::Float: return mix("mix_float");
    case Kind::Int32: return mix("mix_int32");
    case Kind::Int64: return mix("mix_int64");
    case Kind::Variant: leaf = make_.tag(leaf); return mix("mix_int");
    default: leaf = make_.primitive(Operation::Identity, {leaf}, make_.int_type); return mix("mix_int");
  }
}

ExprId Derived::header(std::size_t size, std::int64_t tag) {
  return make_.integer(static_cast<std::int64_t>(size) * 1024 + tag);
}

ExprId Derived::hash(ExprId meaningful, ExprId total, ExprId seed, ExprId value) {
  const TypeId type = make_.type_of(value);
  const auto finish = [&](ExprId mixed) {
    return make_.call_prelude("finish_hash", {mixed}, make_.int_type);
  };
  const auto exceeds = [&](ExprId limit, std::size_t count) {
    return make_.as<Number>(limit) != nullptr &&
           make_.as<Number>(limit)->bits > static_cast<std::int64_t>(count);
  };
  // The usual keys are leaves and short tuples of leaves, which need no queue.
  const auto fits = [&](std::size_t leaves) { return exceeds(meaningful, leaves) && exceeds(total, leaves); };
  if (is_leaf(type) && fits(1)) return finish(mix_leaf(seed, value));

  const VariableId whole = make_.variable(type);
  if (make_.types[type].kind == Kind::Tuple || make_.types[type].kind == Kind::Record) {
    const Constructor& product = make_.types.constructors(type)[0];
    const auto holds_leaf = [&](const Field& field) { return is_leaf(field.type); };
    if (fits(product.fields.size()) && !product.is_float_record && !make_.types.is_wrapper(type) &&
        std::ranges::all_of(product.fields, holds_leaf)) {
      ExprId mixed = make_.call_prelude("mix_word", {seed, header(product.fields.size(), 0)}, make_.int_type);
      for (std::uint32_t field = 0; field < product.fields.size(); ++field)
        mixed = mix_leaf(mixed, make_.project(make_.use(whole), 0, field));
      return make_.let(whole, value, finish(mixed));
    }
  }
  const VariableId state = make_.variable(make_.prelude_type("hash_state"), Name("state"));
  const ExprId start = make_.call_prelude("start_hash", {meaningful, total, seed}, make_.type_of(state));
  const ExprId rest = make_.call_prelude("drain_hash", {make_.use(state)}, make_.int_type);
  return make_.block({{{whole, value}}, {{state, start}}, {{{}, visit_later(state, make_.use(whole), true)}}},
                     finish(rest));
}

/// Puts `part` in the queue, or visits it at once if that keeps the same order.
ExprId Derived::visit_later(VariableId state, ExprId part, bool is_last) {
  const TypeId type = make_.type_of(part);
  const VariableId value = make_.variable(type);
  const auto visit = [&] {
    return call(Job::Hash, type, {make_.use(state), make_.use(value)}, make_.unit_type);
  };
  const auto ask = [&](const char* question) {
    return make_.call_prelude(question, {make_.use(state)}, make_.bool_type);
  };
  const ExprId thunk = make_.lambda({make_.variable(make_.unit_type)}, visit());
  ExprId action = make_.call_prelude("enqueue_part", {make_.use(state), thunk}, make_.unit_type);
  if (is_last || is_leaf(type)) action = make_.branch(ask("queue_is_empty"), visit(), action);
  return make_.branch(ask("admit_part"), make_.let(value, part, action), make_.unit());
}

ExprId Derived::write_visit(VariableId state, VariableId value) {
  const TypeId type = make_.type_of(value);
  const Kind kind = make_.types[type].kind;
  if (is_leaf(type)) {
    const ExprId so_far = make_.call_prelude("hash_so_far", {make_.use(state)}, make_.int_type);
    return make_.call_prelude("count_leaf", {make_.use(state), mix_leaf(so_far, make_.use(value))},
                              make_.unit_type);
  }
  if (kind == Kind::Function) return make_.unit();
  const auto visit_instead = [&](ExprId field) {
    return call(Job::Hash, make_.type_of(field), {make_.use(state), field}, make_.unit_type);
  };
  if (make_.types.is_wrapper(type)) return visit_instead(make_.project(make_.use(value), 0, 0));
  if (is_lazy(type)) return make_.branch(is_forced(value), visit_instead(forced_value(value)), make_.unit());
  if (kind == Kind::Array) return visit_array(state, value);
  return make_.by_constructor(value, make_.unit_type, [&](std::uint32_t index) {
    return visit_constructor(state, value, index, make_.types.rank(type, index));
  });
}

ExprId Derived::visit_array(VariableId state, VariableId array) {
  if (make_.types[make_.types[make_.type_of(array)].arguments[0]].kind == Kind::Float)
    return make_.call_prelude("visit_floats", {make_.use(state), make_.use(array)}, make_.unit_type);
  const VariableId element = make_.variable(make_.types[make_.type_of(array)].arguments[0]);
  const ExprId visit = make_.lambda({element}, visit_later(state, make_.use(element), false));
  return make_.call_prelude("visit_elements", {make_.use(state), visit, make_.use(array)}, make_.unit_type);
}

ExprId Derived::visit_constructor(VariableId state, VariableId value, std::uint32_t index, std::int64_t tag) {
  const Constructor constructor = make_.types.constructors(make_.type_of(value))[index];
  const std::size_t size = constructor.fields.size();
  const auto field = [&](std::uint32_t position) { return make_.project(make_.use(value), index, position); };
  if (size == 0)
    return call(Job::Hash, make_.int_type, {make_.use(state), make_.integer(tag)}, make_.unit_type);
  if (constructor.has_inline_record) {
    const VariableId record = make_.variable(constructor.fields[0].type);
    return make_.let(record, field(0), visit_constructor(state, record, 0, tag));
  }
  if (constructor.is_float_record) {
    Exprs floats;
    for (std::uint32_t position = 0; position < size; ++position) floats.push_back(field(position));
    const TypeId array_type = make_.types.intern(Kind::Array, {constructor.fields[0].type});
    const VariableId array = make_.variable(array_type);
    return make_.let(array, make_.primitive(Operation::ArrayOf, floats, array_type),
                     visit_array(state, array));
  }
  std::vector<std::uint32_t> seen;
  for (std::uint32_t position = 0; position < size; ++position)
    if (constructor.fields[position].type != make_.prelude_type("nothing")) seen.push_back(position);
  ExprId steps =
      make_.call_prelude("mix_header", {make_.use(state), header(seen.size(), tag)}, make_.unit_type);
  for (const std::uint32_t position : seen)
    steps = make_.sequence(steps, visit_later(state, field(position), position == seen.back()));
  return steps;
}

}  // namespace mincc::mono
