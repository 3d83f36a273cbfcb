// Translates each kind of expression, at the types of the current instance.
#include <algorithm>
#include <bit>
#include <utility>

#include "mono/externals.hpp"
#include "mono/matching.hpp"
#include "mono/translator.hpp"
#include "support/match.hpp"

namespace mincc::mono {
namespace {

Node literal(const typing::Constant& constant) {
  return match(
      constant.value, [](const std::int64_t& number) -> Node { return Number{number}; },
      [](const double& real) -> Node { return Number{std::bit_cast<std::int64_t>(real)}; },
      [](const std::string& bytes) -> Node { return Text{bytes}; });
}

/// A constant, a name or a function counts as forced from the start, which `Lazy.is_val` can tell.
ExprId suspension(Context& make, ExprId body, TypeId type) {
  const auto blank = [&](TypeId field) { return make.primitive(Operation::Placeholder, {}, field); };
  const TypeId value_type = make.type_of(body);
  const auto* data = make.as<Construct>(body);
  const bool is_value = make.as<Number>(body) || make.as<Text>(body) || make.as<Use>(body) ||
                        make.as<Lambda>(body) || (data && data->arguments.empty());
  if (is_value)
    return make.add(Construct{0, {blank(make.types.function(make.unit_type, value_type)), body}}, type);
  return make.add(Construct{0, {make.lambda({make.variable(make.unit_type)}, body), blank(value_type)}},
                  type);
}

}  // namespace

ExprId Translator::translate(typing::ExprId id) {
  const typing::Expr& expr = typed_.exprs[id];
  const Location outer = make_.location;
  if (expr.location) make_.location = expr.location;
  const ExprId result = translate_node(expr, make_.ground(expr.type));
  make_.location = outer;
  return result;
}

ExprId Translator::translate_node(const typing::Expr& expr, TypeId type) {
  const auto add = [&](Node node) { return make_.add(std::move(node), type); };
  return match(
      expr.node, [&](const typing::Constant& constant) { return add(literal(constant)); },
      [&](const typing::Use&) { return name(unaliased(expr), type); },
      [&](const typing::External& source) { return external(source, type, {}); },
      [&](const typing::Function& source) { return function(source, type); },
      [&](const typing::Apply& source) { return application(source); },
      [&](const typing::Block& block) {
        const ExprId result = translate(block.result);
        return make_.block(steps(block.steps, false), result);
      },
      [&](const typing::If& choice) {
        return add(If{effect(choice.condition, true), translate(choice.then), translate(choice.otherwise)});
      },
      [&](const typing::Match& source) { return match_expression(source, type); },
      [&](const typing::Tuple& tuple) {
        return add(Construct{0, translate_all(tuple.components)});
      },
      [&](const typing::Construct& data) {
        make_.types.constructors(type);  // an inline record gets its tag when its variant is expanded
        return add(Construct{data.constructor, translate_all(data.arguments)});
      },
      [&](const typing::ConstructException& source) { return exception(source); },
      [&](const typing::List& source) { return list(source, type); },
      [&](const typing::Array& array) {
        return add(Primitive{Operation::ArrayOf, translate_all(array.elements)});
      },
      [&](const typing::Record& source) { return record(source, type); },
      [&](const typing::GetField& read) {
        return add(Project{translate(read.record), 0, read.field});
      },
      [&](const typing::SetField& write) {
        return add(Assign{translate(write.record), write.field, translate(write.value)});
      },
      [&](const typing::While& source) { return while_loop(source); },
      [&](const typing::For& source) { return for_loop(source); },
      [&](const typing::Lazy& lazy) { return suspension(make_, translate(lazy.body), type); },
      [&](const typing::Assert& assertion) {
        const ExprId failure = make_.raise_located("Assert_failure", type);
        return assertion.condition ? add(If{translate(assertion.condition), make_.unit(), failure}) : failure;
      });
}

Exprs Translator::translate_all(std::span<const typing::ExprId> exprs) {
  Exprs translated;
  for (const typing::ExprId expr : exprs) translated.push_back(translate(expr));
  return translated;
}

// ---- Names and calls

const typing::Expr& Translator::unaliased(const typing::Expr& expr) const {
  const auto* use = boost::get<typing::Use>(&expr.node);
  return use != nullptr && aliases_[use->variable] ? unaliased(typed_.exprs[aliases_[use->variable]]) : expr;
}

ExprId Translator::name(const typing::Expr& expr, TypeId type) {
  if (const auto* use = boost::get<typing::Use>(&expr.node))
    return make_.use(make_.demand(use->variable, type));
  return external(boost::get<typing::External>(expr.node), type, {});
}

/// `(f a) b`, `f a @@ b` and `b |> f a` all run as `f a b` does, so they become that one call.
ExprId Translator::application(const typing::Apply& source) {
  typing::ExprId callee = source.function;
  std::vector<typing::ExprId> arguments = source.arguments;
  while (true) {
    if (const auto* inner = as<typing::Apply>(callee)) {
      const auto* special = as<typing::External>(inner->function);
      if (special != nullptr && has_own_order(*special) && inner->arguments.size() < special->arity) break;
      arguments.insert(arguments.begin(), inner->arguments.begin(), inner->arguments.end());
      callee = inner->function;
      continue;
    }
    const auto* primitive = boost::get<typing::External>(&unaliased(typed_.exprs[callee]).node);
    if (primitive == nullptr) break;
    const bool is_pipe = primitive->name == "%pipe";
    if (arguments.size() < 2 || !(is_pipe || primitive->name == "%apply"))
      return external(*primitive, make_.ground(typed_.exprs[callee].type), translate_all(arguments));
    const auto function = arguments.begin() + (is_pipe ? 1 : 0);
    callee = *function;
    arguments.erase(function);
  }
  return make_.apply(translate(callee), translate_all(arguments));
}

ExprId Translator::external(const typing::External& source, TypeId type, Exprs arguments) {
  const TypeId result = make_.types.result(type, source.arity);
  if (arguments.size() >= source.arity) {
    const Exprs rest(arguments.begin() + source.arity, arguments.end());
    arguments.resize(source.arity);
    return make_.apply(call_external(make_, derived_, source, arguments, result), rest);
  }
  Variables parameters;
  Exprs uses;
  for (std::size_t index = 0; index < source.arity; ++index)
    uses.push_back(make_.use(
        parameters.emplace_back(make_.variable(make_.types[make_.types.result(type, index)].arguments[0]))));
  const ExprId wrapper = make_.lambda(parameters, call_external(make_, derived_, source, uses, result));
  make_.as<Lambda>(wrapper)->is_library = true;
  if (arguments.empty()) return wrapper;
  // With a name, the wrapper is called directly and sets no limit on its type's arity.
  const VariableId named = make_.variable(type);
  return make_.let(named, wrapper, make_.apply(make_.use(named), std::move(arguments)));
}

ExprId Translator::function(const typing::Function& source, TypeId type) {
  std::vector<typing::VariableId> parameters = source.parameters;
  typing::ExprId body = source.body;
  while (const auto* inner = as<typing::Function>(body)) {
    parameters.insert(parameters.end(), inner->parameters.begin(), inner->parameters.end());
    body = inner->body;
  }
  auto* const outer_cells = std::exchange(effect_cells_, nullptr);
  Lambda lambda{.body = translate(body), .is_library = in_library_};
  effect_cells_ = outer_cells;
  TypeId rest = type;
  for (const typing::VariableId parameter : parameters) {
    lambda.parameters.push_back(make_.take_parameter(parameter, make_.types[rest].arguments[0]));
    rest = make_.types.result(rest, 1);
  }
  return make_.add(std::move(lambda), type);
}

// ---- Data

ExprId Translator::list(const typing::List& source, TypeId type) {
  Definitions cells;
  ExprId rest = make_.add(Construct{0}, type);
  for (auto element = source.elements.rbegin(); element != source.elements.rend(); ++element) {
    const VariableId tail = make_.variable(type);
    cells.push_back({{tail, rest}});
    rest = make_.add(Construct{1, {translate(*element), make_.use(tail)}}, type);
  }
  return make_.block(std::move(cells), rest);
}

ExprId Translator::record(const typing::Record& source, TypeId type) {
  if (!source.base) return make_.add(Construct{0, translate_all(source.fields)}, type);
  const ExprId original = translate(source.base);
  const VariableId base = make_.variable(make_.type_of(original));
  Construct copy;
  for (std::uint32_t index = 0; index < source.fields.size(); ++index)
    copy.arguments.push_back(source.fields[index] ? translate(source.fields[index])
                                                  : make_.project(make_.use(base), 0, index));
  return make_.let(base, original, make_.add(std::move(copy), type));
}

ExprId Translator::exception(const typing::ConstructException& source) {
  const auto [constructor, stamp, value] = make_.exception(source.exception);
  if (value) return make_.use(value);
  Exprs arguments = translate_all(source.arguments);
  if (stamp) arguments.insert(arguments.begin(), make_.use(stamp));
  return make_.add(Construct{constructor, std::move(arguments)}, make_.exception_type);
}

// ---- Control

ExprId Translator::while_loop(const typing::While& source) {
  const LabelId again = make_.label();
  const auto repeat = [&] { return make_.add(Jump{again}, make_.unit_type); };
  const ExprId turn = make_.branch(translate(source.condition),
                                   make_.sequence(translate(source.body), repeat()), make_.unit());
  return make_.add(Join{repeat(), {{again, {}, turn}}}, make_.unit_type);
}

/// The counter is tested before it is stepped, so that a loop up to `max_int` ends.
ExprId Translator::for_loop(const typing::For& source) {
  const VariableId first = make_.variable(make_.int_type),
                   last = make_.variable(make_.int_type, Name("last"));
  const ExprId body = translate(source.body);
  const VariableId counter = make_.take_parameter(source.counter, make_.int_type);
  const LabelId again = make_.label();
  const auto if_before_last = [&](Operation up, Operation down, VariableId number, ExprId action) {
    return make_.branch(make_.test(source.counts_down ? down : up, make_.use(number), make_.use(last)),
                        action, make_.unit());
  };
  const ExprId next =
      make_.add(Jump{again, {make_.plus(make_.use(counter), source.counts_down ? -1 : 1)}}, make_.unit_type);
  const ExprId turn =
      make_.sequence(body, if_before_last(Operation::Less, Operation::Greater, counter, next));
  const ExprId loop = make_.loop(again, counter, make_.use(first), turn);
  return make_.block({{{first, translate(source.first)}}, {{last, translate(source.last)}}},
                     if_before_last(Operation::LessEqual, Operation::GreaterEqual, first, loop));
}

/// The components of a literal tuple that is matched at once run in the order written.
ExprId Translator::left_to_right(typing::ExprId expr) {
  const auto* tuple = as<typing::Tuple>(expr);
  if (tuple == nullptr) return translate(expr);
  Definitions definitions;
  Exprs uses;
  for (const ExprId component : translate_all(tuple->components)) {
    const VariableId variable = make_.variable(make_.type_of(component));
    definitions.push_back({{variable, component}});
    uses.push_back(make_.use(variable));
  }
  return make_.block(std::move(definitions), make_.tuple(uses));
}

ExprId Translator::cases(VariableId subject, const std::vector<typing::Case>& source, TypeId type,
                         std::function<ExprId()> failure) {
  MatchJob job{
      .subject = subject,
      .type = type,
      .guard =
          [&](std::size_t index) { return source[index].guard ? translate(source[index].guard) : ExprId(); },
      .body = [&](std::size_t index) { return translate(source[index].body); },
      .failure = std::move(failure)};
  for (const typing::Case& each : source) job.patterns.push_back(each.pattern);
  return compile_match(make_, job);
}

ExprId Translator::match_expression(const typing::Match& source, TypeId type) {
  const ExprId scrutinee =
      source.handlers.empty() ? left_to_right(source.scrutinee) : translate(source.scrutinee);
  const auto protect = [&](ExprId body) {
    const VariableId raised = make_.variable(make_.exception_type, Name("exception"));
    const auto reraise = [&] { return make_.add(Raise{make_.use(raised), true}, type); };
    return make_.add(Try{body, raised, cases(raised, source.handlers, type, reraise)}, type);
  };
  if (source.cases.empty() && !source.handlers.empty()) return protect(scrutinee);

  // A guard may change the subject, and so defeat an exhaustive match.
  const bool may_fail =
      !source.is_exhaustive || std::ranges::any_of(source.cases, [](const typing::Case& each) {
        return static_cast<bool>(each.guard);
      });
  std::function<ExprId()> failure;
  if (may_fail) failure = [&] { return make_.raise_located("Match_failure", type); };
  const VariableId subject = make_.variable(make_.type_of(scrutinee));
  const ExprId tree = cases(subject, source.cases, type, failure);
  if (source.handlers.empty()) return make_.let(subject, scrutinee, tree);
  const LabelId returned = make_.label();
  return make_.add(Join{protect(make_.add(Jump{returned, {scrutinee}}, type)), {{returned, {subject}, tree}}},
                   type);
}

}  // namespace mincc::mono
