// K-normal conversion of each kind of expression.
#include <utility>

#include "knormal/conversion/converter.hpp"
#include "support/diagnostic.hpp"
#include "support/match.hpp"

namespace mincc::knormal {

Program normalise(mono::Program& source, BoundsChecks bounds_checks) {
  return Converter(source, bounds_checks).run();
}

Converter::Converter(mono::Program& source, BoundsChecks bounds_checks)
    : source_(source),
      bounds_checks_(bounds_checks),
      arities_(source),
      layouts_(source.types),
      objects_(source.types, layouts_, emitter_),
      values_(source.variables.size()),
      named_functions_(source.variables.size()),
      outside_world_(emitter_.program.new_alias_class()) {
  emitter_.program.label_count = source.label_count;  // labels keep their numbers
}

Program Converter::run() {
  emitter_.program.main = body(source_.main);
  return std::move(emitter_.program);
}

ir::Values Converter::convert(mono::ExprId id) {
  const mono::Expr& expr = source_.exprs[id];
  const Location outer = emitter_.location;
  if (expr.location) emitter_.location = expr.location;
  ir::Values value = boost::get<mono::Lambda>(&expr.node) ? ir::Values{closure(id)} : convert_node(expr);
  emitter_.location = outer;
  return value;
}

ir::Values Converter::convert_node(const mono::Expr& expr) {
  using ir::Values;
  const mono::TypeId type = expr.type;
  return match(
      expr.node, [&](const mono::Use& use) { return values_[use.variable]; },
      [&](const mono::Number& number) { return Values{emitter_.number(slots(type)[0], number.bits)}; },
      [&](const mono::Text& literal) { return Values{text(literal.bytes)}; },
      [&](const mono::Lambda&) -> Values { impossible("K-normal conversion: a Lambda needs its id"); },
      [&](const mono::Apply& application) { return apply(application); },
      [&](const mono::Primitive& operation) { return primitive(operation, type); },
      [&](const mono::CallC& foreign) { return call_c(foreign, type); },
      [&](const mono::Construct& data) {
        return objects_.construct(type, data.constructor, convert_all(data.arguments));
      },
      [&](const mono::Project& read) {
        return objects_.project({type_of(read.object), read.constructor, read.field}, convert(read.object));
      },
      [&](const mono::Assign& write) {
        const Values value = convert(write.value);
        objects_.assign({type_of(write.object), 0, write.field}, convert(write.object)[0], value);
        return Values{};
      },
      [&](const mono::Reserve& reservation) { return reserve(reservation, type); },
      [&](const mono::Block& block) {
        for (const mono::Definition& definition : block.definitions) define(definition);
        return convert(block.result);
      },
      [&](const mono::If& choice) {
        return choose(
            choice.condition, slots(type), [&] { return convert(choice.then_branch); },
            [&] { return convert(choice.else_branch); });
      },
      [&](const mono::Case& choice) { return select(choice, type); },
      [&](const mono::Join& source) { return join(source, type); },
      [&](const mono::Jump& jump) {
        Jump exit{LabelId(jump.label.index)};
        for (const Values& argument : convert_all(jump.arguments))
          exit.arguments.insert(exit.arguments.end(), argument.begin(), argument.end());
        return leave(exit, type);
      },
      [&](const mono::Try& attempt) {
        const Try statement{emitter_.variables(slots(type)), body(attempt.body),
                            declare({&attempt.exception, 1})[0], body(attempt.handler)};
        emitter_.add(statement);
        return statement.results;
      },
      [&](const mono::Raise& raise) {
        return leave(Raise{convert(raise.exception)[0], raise.is_reraise, emitter_.location}, type);
      },
      [&](const mono::Unreachable&) { return leave(Unreachable{}, type); });
}

Converter::Arguments Converter::convert_all(const mono::Exprs& exprs) {
  Arguments values(exprs.size());
  for (std::size_t index = exprs.size(); index-- > 0;) values[index] = convert(exprs[index]);
  return values;
}

BodyId Converter::body(mono::ExprId expr) {
  return emitter_.body([&] { return convert(expr); });
}

/// Gives new slots to the parameters of a function, join point or handler, and returns them all.
ir::Values Converter::declare(std::span<const mono::VariableId> variables) {
  ir::Values all;
  for (const mono::VariableId variable : variables) {
    const auto& [name, type] = source_.variables[variable];
    values_[variable] = emitter_.variables(slots(type), name);
    all.insert(all.end(), values_[variable].begin(), values_[variable].end());
  }
  return all;
}

void Converter::define(const mono::Definition& definition) {
  const auto [variable, value] = definition.front();
  if (variable && arities_.of_name(variable) > 0) return define_functions(definition);
  ir::Values result = convert(value);
  if (!variable) return;
  ir::ValueTable& table = emitter_.program.values;
  for (const ir::ValueId slot : result)
    if (!table.is_constant(slot) && table.name(slot).empty())
      table.set_name(slot, source_.variables[variable].name);
  values_[variable] = std::move(result);
}

ir::Values Converter::join(const mono::Join& source, mono::TypeId type) {
  Join statement{emitter_.variables(slots(type)), body(source.body)};
  for (const auto& [label, parameters, contents] : source.points)
    statement.points.push_back(
        {LabelId(label.index), declare({parameters.data(), parameters.size()}), body(contents)});
  emitter_.add(statement);
  return statement.results;
}

/// Nothing runs after an exit, so any value of the right type will do.
ir::Values Converter::leave(Exit exit, mono::TypeId type) {
  emitter_.end(std::move(exit));
  return emitter_.zeros(slots(type));
}

ir::Values Converter::reserve(const mono::Reserve& source, mono::TypeId type) {
  if (!source.object) return {objects_.reserve(type, source.constructor)};
  const ir::ValueId model = convert(source.model)[0];
  objects_.fill(type_of(source.object), source.constructor, convert(source.object)[0], model);
  return {};
}

ir::ValueId Converter::text(const std::string& bytes) {
  ir::ValueId& address = texts_[bytes];
  if (!address) address = emitter_.address({Name("string"), ir::StaticString{bytes}});
  return address;
}

}  // namespace mincc::knormal
