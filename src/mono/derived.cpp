// Keeps track of the derived functions that a program needs, and derives the text of exceptions.
#include "mono/derived.hpp"

#include <array>

#include "support/diagnostic.hpp"

namespace mincc::mono {

ExprId Derived::call(Job job, TypeId type, Exprs arguments, TypeId result) {
  static constexpr std::array names{"equal", "equivalent", "compare", "order", "hash", "describe"};
  constexpr int deepest_type = 20'000;
  VariableId& function = functions_[{job, type}];
  if (!function) {
    if (depth_ == deepest_type)
      throw CompileError(make_.location,
                         "comparing or hashing a value of this type needs polymorphic recursion, which mincc "
                         "does not support");
    for (auto argument = arguments.rbegin(); argument != arguments.rend(); ++argument)
      result = make_.types.function(make_.type_of(*argument), result);
    function = make_.variable(result, Name(names.at(static_cast<std::size_t>(job))));
    pending_.push_back({job, type, function, make_.location, depth_ + 1});
  }
  return make_.apply(make_.use(function), std::move(arguments));
}

Definition Derived::define() {
  Definition definition;
  while (!pending_.empty()) {
    const Request request = pending_.back();  // depth first, to find an endless chain of types quickly
    pending_.pop_back();
    make_.location = request.location;
    depth_ = request.depth;
    const ExprId function = write(request);
    make_.as<Lambda>(function)->is_library = true;
    definition.push_back({request.function, function});
  }
  return definition;
}

ExprId Derived::write(const Request& request) {
  const VariableId value = make_.variable(request.type, Name("a"));
  if (request.job == Job::Describe) return make_.lambda({value}, write_describe(value));
  if (request.job == Job::Hash) {
    const VariableId state = make_.variable(make_.prelude_type("hash_state"), Name("state"));
    return make_.lambda({state, value}, write_visit(state, value));
  }
  const VariableId other = make_.variable(request.type, Name("b"));
  return make_.lambda({value, other}, write_relation(request.job, value, other));
}

bool Derived::is_lazy(TypeId type) {
  const typing::DeclarationId lazy = make_.typed.prelude.types.at(Name("lazy_t"));
  return make_.types[type].kind == Kind::Record && make_.types[type].declaration == lazy.index;
}

ExprId Derived::is_forced(VariableId suspension) {
  return make_.call_prelude("is_forced", {make_.use(suspension)}, make_.bool_type);
}

ExprId Derived::forced_value(VariableId suspension) { return make_.project(make_.use(suspension), 0, 1); }

ExprId Derived::describe(ExprId exception) {
  return call(Job::Describe, make_.exception_type, {exception}, make_.unit_type);
}

ExprId Derived::write_describe(VariableId exception) {
  return make_.by_constructor(exception, make_.unit_type, [&](std::uint32_t index) {
    const Constructor constructor = make_.types.constructors(make_.exception_type)[index];
    const auto field = [&](std::uint32_t position) {
      return make_.project(make_.use(exception), index, position);
    };
    const ExprId name = make_.text(constructor.name.string());
    if (constructor.name == "Match_failure" || constructor.name == "Assert_failure") {
      const auto part = [&](std::uint32_t position) { return make_.project(field(0), 0, position); };
      return make_.call_c("mincc_describe_failure", {name, part(0), part(1), part(2)});
    }
    ExprId calls = make_.call_c("mincc_describe_name", {name});
    for (std::uint32_t position = constructor.has_stamp ? 1 : 0; position < constructor.fields.size();
         ++position)
      calls = make_.sequence(calls, describe_argument(field(position)));
    return calls;
  });
}

/// OCaml shows what it holds as an integer, a string or a float, and `_` for the rest.
ExprId Derived::describe_argument(ExprId argument) {
  const TypeId type = make_.type_of(argument);
  const Kind kind = make_.types[type].kind;
  if (kind == Kind::Int || kind == Kind::Char) return make_.call_c("mincc_describe_int", {argument});
  if (kind == Kind::String) return make_.call_c("mincc_describe_string", {argument});
  if (kind == Kind::Float) return make_.call_c("mincc_describe_float", {argument});
  const VariableId value = make_.variable(type);
  if (kind == Kind::Variant)
    return make_.let(value, argument, make_.call_c("mincc_describe_rank", {sort_key(value)}));
  const typing::DeclarationId declaration(make_.types[type].declaration);
  if (kind != Kind::Record || !make_.typed.types[declaration].is_inline_record)
    return make_.call_c("mincc_describe_other", {});

  ExprId calls = make_.unit();
  for (std::uint32_t field = 0; field < make_.types.constructors(type)[0].fields.size(); ++field)
    calls = make_.sequence(calls, describe_argument(make_.project(make_.use(value), 0, field)));
  return make_.let(value, argument, calls);
}

}  // namespace mincc::mono
