#include "mono/context.hpp"

#include <fmt/format.h>

#include <utility>

#include "support/diagnostic.hpp"

namespace mincc::mono {
namespace {

constexpr std::size_t most_instances = 10'000;
constexpr std::uint32_t most_exceptions = 1 << 15;  // what fits in an object's header

/// `ocaml prog.ml` calls its script "./prog.ml".
std::string script_name(const std::string& path) {
  return path.starts_with('/') || path.starts_with("./") || path.starts_with("../") ? path : "./" + path;
}

}  // namespace

Context::Context(const typing::Program& typed, const Sources& sources)
    : Context(typed, sources, std::make_shared<Grounding>(typed.types)) {}

Context::Context(const typing::Program& typed, const Sources& sources,
                 const std::shared_ptr<Grounding>& grounding)
    : Builder([grounding](Types& all, TypeId type) { return grounding->expand(all, type); }),
      typed(typed),
      sources_(sources),
      grounding_(grounding),
      demands_(typed.variables.size()),
      exceptions_(typed.exceptions.size()) {}

VariableId Context::demand(typing::VariableId variable, TypeId type) {
  Variables& instances = demands_[variable];
  for (const VariableId instance : instances)
    if (type_of(instance) == type) return instance;
  const typing::Variable& source = typed.variables[variable];
  if (instances.size() == most_instances)
    throw CompileError(location, fmt::format("`{}` is used at more than 10,000 types", source.name.text()));
  const Name name =
      source.module.empty() ? source.name : Name(source.module.string() + "." + source.name.string());
  return instances.emplace_back(Builder::variable(type, name));
}

Variables Context::take_demands(typing::VariableId variable) { return std::exchange(demands_[variable], {}); }

VariableId Context::take_parameter(typing::VariableId variable, TypeId type) {
  demand(variable, type);
  const Variables instances = take_demands(variable);
  ensure(instances.size() == 1, "monomorphisation: a parameter is used at two types");
  return instances[0];
}

VariableId Context::demand_prelude(std::string_view name, TypeId type) {
  return demand(typed.prelude.values.at(Name(name)), type);
}

ExprId Context::call_prelude(std::string_view name, Exprs arguments, TypeId result) {
  for (auto argument = arguments.rbegin(); argument != arguments.rend(); ++argument)
    result = types.function(type_of(*argument), result);
  return apply(use(demand_prelude(name, result)), std::move(arguments));
}

TypeId Context::prelude_type(std::string_view name, TypeIds arguments) {
  return grounding_->ground_applied(types, typed.prelude.types.at(Name(name)), std::move(arguments));
}

Context::Exception Context::exception(typing::ExceptionId id) {
  std::optional<Exception>& known = exceptions_[id];
  if (known) return *known;
  const typing::Exception& source = typed.exceptions[id];
  Constructor constructor{.name = Name(source.name), .has_stamp = source.is_local};
  if (source.is_local) constructor.fields.push_back({int_type});
  for (const typing::TypeId argument : source.arguments) constructor.fields.push_back({ground(argument)});
  const std::uint32_t index = types.add_exception(std::move(constructor));
  if (index == most_exceptions) throw CompileError(location, "a program may use at most 32,768 exceptions");
  known.emplace(Exception{index});
  if (source.is_local) known->stamp = variable(int_type, Name("stamp"));
  if (source.is_local && source.arguments.empty()) known->value = variable(exception_type, Name(source.name));
  return *known;
}

std::vector<Definition> Context::declare_exception(typing::ExceptionId id) {
  const auto [constructor, stamp, value] = std::exchange(exceptions_[id], std::nullopt).value_or(Exception{});
  std::vector<Definition> definitions;
  if (stamp) definitions.push_back({{stamp, call_prelude("new_stamp", {unit()}, int_type)}});
  if (value) definitions.push_back({{value, add(Construct{constructor, {use(stamp)}}, exception_type)}});
  return definitions;
}

ExprId Context::raise_located(std::string_view exception_name, TypeId type) {
  const Position position = sources_.position(location);
  const ExprId where =
      tuple({text(script_name(position.file->path)), integer(position.line), integer(position.column)});
  const std::uint32_t constructor = exception(typed.prelude.exceptions.at(Name(exception_name))).constructor;
  return add(Raise{add(Construct{constructor, {where}}, exception_type)}, type);
}

ExprId Context::cast(ExprId value, TypeId type) {
  if (type_of(value) == type) return value;
  return types.share_layout(type_of(value), type) ? primitive(Operation::Opaque, {value}, type)
                                                  : add(Unreachable{}, type);
}

}  // namespace mincc::mono
