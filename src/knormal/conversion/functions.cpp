// K-normal conversion of functions and calls. Currying ends here: too few arguments make a closure that waits
// for the rest, and too many make a second call.
#include "knormal/conversion/converter.hpp"

namespace mincc::knormal {

Converter::Callee Converter::unknown(ir::ValueId closure, mono::TypeId type) const {
  return {closure, type, arities_.of_closure(type)};
}

FunctionId Converter::function(ir::ValueId self, mono::ExprId lambda) {
  const mono::Expr& expr = source_.exprs[lambda];
  const auto& source = boost::get<mono::Lambda>(expr.node);
  const auto arity = static_cast<std::uint32_t>(source.parameters.size());
  Function made{.self = self,
                .parameters = declare({source.parameters.data(), arity}),
                .results = slots(source_.types.result(expr.type, arity)),
                .body = body(source.body),
                .tail_mod_cons = source.tail_mod_cons,
                .is_library = source.is_library,
                .location = expr.location};
  if (source.always_inline) made.inlining = ir::Inlining::Always;
  if (source.never_inline) made.inlining = ir::Inlining::Never;
  return emitter_.program.functions.add(std::move(made));
}

/// The closure that `callee` gives for the arguments `held`, which are too few.
FunctionId Converter::curried(ir::ValueId self, const Callee& callee, const Arguments& held) {
  const Callee rest = unknown(self, source_.types.result(callee.type, held.size()));
  Function made{.self = self,
                .results = slots(source_.types.result(rest.type, rest.arity)),
                .is_library = true,
                .location = emitter_.location};
  Arguments arguments = held;
  for (std::uint32_t index = 0; index < rest.arity; ++index) {
    const mono::TypeId parameter = source_.types[source_.types.result(rest.type, index)].arguments[0];
    const ir::Values& added = arguments.emplace_back(emitter_.variables(slots(parameter)));
    made.parameters.insert(made.parameters.end(), added.begin(), added.end());
  }
  made.body = emitter_.body([&] { return call(callee, arguments); });
  return emitter_.program.functions.add(std::move(made));
}

void Converter::define_functions(const mono::Definition& definition) {
  ir::ValueTable& table = emitter_.program.values;
  for (const auto& [variable, lambda] : definition) {
    const auto& [name, type] = source_.variables[variable];
    const ir::ValueId self = named_functions_[variable] = table.variable(ir::Type::Ptr, name);
    const bool needs_wrapper =
        arities_.escapes(variable) && arities_.of_name(variable) != arities_.of_closure(type);
    values_[variable] = {needs_wrapper ? table.variable(ir::Type::Ptr, name) : self};
  }
  LetRec group;
  for (const auto& [variable, lambda] : definition) {
    const Callee named{named_functions_[variable], type_of(lambda), arities_.of_name(variable)};
    group.functions.push_back(function(named.closure, lambda));
    if (variable == source_.uncaught) emitter_.program.uncaught = group.functions.back();
    if (values_[variable][0] != named.closure)
      group.functions.push_back(curried(values_[variable][0], named, {}));
  }
  emitter_.add(group);
}

ir::ValueId Converter::closure(mono::ExprId lambda) {
  const Callee own{emitter_.program.values.variable(ir::Type::Ptr), type_of(lambda),
                   static_cast<std::uint32_t>(as<mono::Lambda>(lambda)->parameters.size())};
  emitter_.add(LetRec{{function(own.closure, lambda)}});
  return own.arity == arities_.of_closure(own.type) ? own.closure : call(own, {})[0];
}

ir::Values Converter::apply(const mono::Apply& application) {
  Arguments arguments = convert_all(application.arguments);
  const mono::TypeId type = type_of(application.function);
  const auto* use = as<mono::Use>(application.function);
  if (use != nullptr && arities_.of_name(use->variable) > 0)
    return call({named_functions_[use->variable], type, arities_.of_name(use->variable)},
                std::move(arguments));
  return call(unknown(convert(application.function)[0], type), std::move(arguments));
}

ir::Values Converter::call(Callee callee, Arguments arguments) {
  while (arguments.size() >= callee.arity) {
    const mono::TypeId result = source_.types.result(callee.type, callee.arity);
    ir::Instruction instruction{.opcode = ir::Opcode::ApplyCls,
                                .results = emitter_.variables(slots(result)),
                                .operands = {callee.closure}};
    for (const ir::Values& argument : std::span(arguments).first(callee.arity))
      instruction.operands.insert(instruction.operands.end(), argument.begin(), argument.end());
    emitter_.perform(instruction);
    arguments.erase(arguments.begin(), arguments.begin() + callee.arity);
    if (arguments.empty()) return instruction.results;
    callee = unknown(instruction.results[0], result);
  }
  const ir::ValueId partial = emitter_.program.values.variable(ir::Type::Ptr);
  emitter_.add(LetRec{{curried(partial, callee, arguments)}});
  return {partial};
}

ir::Values Converter::call_c(const mono::CallC& source, mono::TypeId type) {
  ir::ValueId& address = c_functions_[source.function];
  if (!address) address = emitter_.address({source.function, ir::Foreign{}});
  ir::Instruction instruction{.opcode = ir::Opcode::ApplyC,
                              .results = emitter_.variables(slots(type)),
                              .operands = {address},
                              .access = {.alias = source.is_pure ? ir::immutable : outside_world_}};
  for (const ir::Values& argument : convert_all(source.arguments))
    instruction.operands.insert(instruction.operands.end(), argument.begin(), argument.end());
  emitter_.perform(instruction);
  return instruction.results;
}

}  // namespace mincc::knormal
