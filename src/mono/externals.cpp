#include "mono/externals.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mono/c_calls.hpp"
#include "support/diagnostic.hpp"

namespace mincc::mono {
namespace {

struct Call {
  Context& make;
  Derived& derived;
  const Exprs& arguments;
  TypeId result;
};

struct Meaning {
  std::size_t arity;
  std::function<ExprId(const Call&)> expand;
};

Meaning operation(Operation operation, std::size_t arity) {
  return {arity,
          [=](const Call& call) { return call.make.primitive(operation, call.arguments, call.result); }};
}

Meaning comparison(Operation comparison) {
  return {2, [=](const Call& call) {
            return call.derived.test(comparison, call.arguments[0], call.arguments[1]);
          }};
}

Meaning field(std::uint32_t index) {
  return {1, [=](const Call& call) { return call.make.project(call.arguments[0], 0, index); }};
}

Meaning raising(bool is_reraise) {
  return {1, [=](const Call& call) {
            return call.make.add(Raise{call.arguments[0], is_reraise}, call.result);
          }};
}

Meaning stepping(std::int64_t step) {
  return {
      1, [=](const Call& call) {
        Context& make = call.make;
        const VariableId cell = make.variable(make.type_of(call.arguments[0]));
        const ExprId stepped = make.plus(make.project(make.use(cell), 0, 0), step);
        return make.let(cell, call.arguments[0], make.add(Assign{make.use(cell), 0, stepped}, call.result));
      }};
}

/// A flat value has no identity, so a type whose values `==` compares is never flattened.
ExprId physically_equal(const Call& call) {
  Context& make = call.make;
  const TypeId type = make.type_of(call.arguments[0]);
  const bool has_constant = std::ranges::any_of(call.arguments, [&](ExprId side) {
    return make.as<Construct>(side) != nullptr && make.as<Construct>(side)->arguments.empty();
  });
  if (has_constant) return call.derived.test(Operation::Equal, call.arguments[0], call.arguments[1]);
  if (make.types.is_wrapper(type) && make.types.constructors(type)[0].fields[0].type != type) {
    const Exprs fields{make.project(call.arguments[0], 0, 0), make.project(call.arguments[1], 0, 0)};
    return physically_equal({make, call.derived, fields, call.result});
  }
  make.types[type].must_be_boxed = true;
  return make.test(Operation::Same, call.arguments[0], call.arguments[1]);
}

const std::unordered_map<std::string_view, Meaning>& primitives() {
  using enum Operation;
  static const std::unordered_map<std::string_view, Meaning> table{
      {"%neg", operation(Negate, 1)},
      {"%add", operation(Add, 2)},
      {"%sub", operation(Subtract, 2)},
      {"%mul", operation(Multiply, 2)},
      {"%div", operation(Divide, 2)},
      {"%mod", operation(Modulo, 2)},
      {"%and", operation(And, 2)},
      {"%or", operation(Or, 2)},
      {"%xor", operation(Xor, 2)},
      {"%shift_left", operation(ShiftLeft, 2)},
      {"%shift_right", operation(ShiftRight, 2)},
      {"%shift_right_logical", operation(ShiftRightLogical, 2)},
      {"%mul_high", operation(MultiplyHigh, 2)},
      {"%abs", operation(Absolute, 1)},
      {"%sqrt", operation(SquareRoot, 1)},
      {"%floor", operation(Floor, 1)},
      {"%int64_of_int", operation(Convert, 1)},
      {"%int_of_int64", operation(Convert, 1)},
      {"%float_of_int", operation(Convert, 1)},
      {"%int_of_float", operation(Convert, 1)},
      {"%bits_of_float", operation(Reinterpret, 1)},
      {"%float_of_bits", operation(Reinterpret, 1)},
      {"%identity", operation(Identity, 1)},
      {"%opaque", operation(Opaque, 1)},
      {"%default", operation(Placeholder, 1)},

      {"%length", operation(Length, 1)},
      {"%get", operation(Get, 2)},
      {"%set", operation(Set, 3)},
      {"%unsafe_get", operation(UncheckedGet, 2)},
      {"%unsafe_set", operation(UncheckedSet, 3)},
      {"%get64", operation(Get64, 2)},
      {"%set64", operation(Set64, 3)},
      {"%create", operation(Create, 1)},
      {"%blit", operation(Blit, 5)},

      {"%equal", comparison(Equal)},
      {"%not_equal", comparison(NotEqual)},
      {"%less", comparison(Less)},
      {"%less_equal", comparison(LessEqual)},
      {"%greater", comparison(Greater)},
      {"%greater_equal", comparison(GreaterEqual)},
      {"%unsigned_less", operation(UnsignedLess, 2)},
      {"%same", operation(Same, 2)},
      {"%physical_equal", {2, physically_equal}},
      {"%physical_not_equal", {2, [](const Call& c) { return c.make.negation(physically_equal(c)); }}},
      {"%compare", {2, [](const Call& c) { return c.derived.compare(c.arguments[0], c.arguments[1]); }}},
      {"%equivalent",
       {2, [](const Call& c) { return c.derived.equivalent(c.arguments[0], c.arguments[1]); }}},
      {"%hash",
       {4,
        [](const Call& c) {
          return c.derived.hash(c.arguments[0], c.arguments[1], c.arguments[2], c.arguments[3]);
        }}},
      {"%exception_text",
       {1,
        [](const Call& c) {
          return c.make.call_prelude("described_text", {c.derived.describe(c.arguments[0])}, c.result);
        }}},

      {"%not", {1, [](const Call& c) { return c.make.negation(c.arguments[0]); }}},
      {"%and_also",
       {2,
        [](const Call& c) { return c.make.branch(c.arguments[0], c.arguments[1], c.make.boolean(false)); }}},
      {"%or_else",
       {2,
        [](const Call& c) { return c.make.branch(c.arguments[0], c.make.boolean(true), c.arguments[1]); }}},
      {"%apply", {2, [](const Call& c) { return c.make.apply(c.arguments[0], {c.arguments[1]}); }}},
      {"%pipe", {2, [](const Call& c) { return c.make.apply(c.arguments[1], {c.arguments[0]}); }}},
      {"%ignore", {1, [](const Call& c) { return c.make.sequence(c.arguments[0], c.make.unit()); }}},
      {"%raise", raising(false)},
      {"%reraise", raising(true)},

      {"%fst", field(0)},
      {"%snd", field(1)},
      {"%ref",
       {1,
        [](const Call& c) {
          return c.make.add(Construct{0, c.arguments}, c.result);
        }}},
      {"%deref", field(0)},
      {"%assign",
       {2,
        [](const Call& c) {
          return c.make.add(Assign{c.arguments[0], 0, c.arguments[1]}, c.result);
        }}},
      {"%incr", stepping(1)},
      {"%decr", stepping(-1)},
  };
  return table;
}

}  // namespace

ExprId call_external(Context& make, Derived& derived, const typing::External& external,
                     const Exprs& arguments, TypeId result) {
  const Call call{make, derived, arguments, result};
  if (!external.name.text().starts_with('%')) return call_c_function(make, external, arguments, result);
  const auto meaning = primitives().find(external.name.text());
  if (meaning == primitives().end() || meaning->second.arity != arguments.size())
    throw CompileError(make.location, fmt::format("there is no primitive `{}` with {} arguments",
                                                  external.name.text(), arguments.size()));
  return meaning->second.expand(call);
}

bool has_own_order(const typing::External& external) {
  return external.name == "%and_also" || external.name == "%or_else" || external.name == "%pipe";
}

}  // namespace mincc::mono
