#include "mono/c_calls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/diagnostic.hpp"

namespace mincc::mono {
namespace {

bool is_int_array(const Types& types, TypeId type) {
  return types[type].kind == Kind::Array && types[types[type].arguments[0]].kind == Kind::Int;
}

void check_c_types(Context& make, Name function, const Exprs& arguments, TypeId result) {
  Types& types = make.types;
  const auto can_pass = [&](ExprId argument) {
    const TypeId type = make.type_of(argument);
    return types.is_scalar(type) || types[type].kind == Kind::String ||
           (types[type].kind == Kind::Array && types.is_scalar(types[type].arguments[0]));
  };
  const auto refuse = [&](std::string_view rule) {
    throw CompileError(make.location, fmt::format("the C function `{}` {}", function.text(), rule));
  };
  if (!std::ranges::all_of(arguments, can_pass))
    refuse("can take only numbers, characters, booleans, arrays of those, and strings");
  if (!types.is_scalar(result)) refuse("can return only a number, a character, a boolean or unit");
}

}  // namespace

/// An `int array` holds each n as 2n. The runtime knows that; other C code gets a plain copy, copied back after.
ExprId call_c_function(Context& make, const typing::External& external, const Exprs& arguments,
                       TypeId result) {
  check_c_types(make, external.name, arguments, result);
  if (external.name.text().starts_with("mincc_"))
    return make.add(CallC{external.name, external.is_pure, arguments}, result);

  std::vector<Definition> evaluations, copies, copies_back;
  Exprs passed(arguments.size());
  for (std::size_t index = passed.size(); index-- > 0;) {
    VariableId argument = make.variable(make.type_of(arguments[index]));
    evaluations.push_back({{argument, arguments[index]}});
    if (is_int_array(make.types, make.type_of(argument))) {
      const TypeId plain = make.types.intern(Kind::Array, {make.types.intern(Kind::Int64)});
      const VariableId copy = make.variable(plain);
      copies.push_back({{copy, make.call_prelude("plain_copy", {make.use(argument)}, plain)}});
      const Exprs both{make.use(copy), make.use(argument)};
      copies_back.push_back({{{}, make.call_prelude("copy_back", both, make.unit_type)}});
      argument = copy;
    }
    passed[index] = make.use(argument);
  }
  const VariableId returned = make.variable(result);
  const ExprId call = make.let(returned, make.add(CallC{external.name, external.is_pure, passed}, result),
                               make.block(std::move(copies_back), make.use(returned)));
  return make.block(std::move(evaluations), make.block(std::move(copies), call));
}

}  // namespace mincc::mono
