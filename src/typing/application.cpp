#include "typing/application.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "typing/build.hpp"
#include "typing/syntax_queries.hpp"
#include "typing/type_text.hpp"

namespace mincc::typing {
namespace {

/// A parameter of the function, and what it is given.
struct Slot {
  enum class Kind { Given, Defaulted, LeftOpen };
  Kind kind;
  Label label;
  TypeId type, result;         ///< the two sides of its arrow
  std::uint32_t position = 0;  ///< among the arguments, if given
  ExprId value;
};

/// Whether the type of `id` comes from the expression itself, and not from what is expected of it.
bool is_inferred(const Scope& scope, syntax::ExprId id) {
  const auto& node = scope[id].node;
  if (const auto* block = boost::get<syntax::Block>(&node))
    return is_inferred(scope, block->result) && std::ranges::all_of(block->steps, [&](syntax::ItemId step) {
             return boost::get<syntax::Evaluate>(&scope[step].node) ||
                    boost::get<syntax::Open>(&scope[step].node);
           });
  if (const auto* branch = boost::get<syntax::If>(&node))
    return branch->else_branch && is_inferred(scope, branch->then_branch) &&
           is_inferred(scope, branch->else_branch);
  return boost::get<syntax::Variable>(&node) || boost::get<syntax::Apply>(&node) ||
         boost::get<syntax::FieldAccess>(&node) || boost::get<syntax::Annotated>(&node);
}

/// The type of an application that has filled `slots`: a function of those left open.
TypeId remaining_type(Types& types, std::span<const Slot> slots) {
  TypeId type = slots.back().result;
  for (auto slot = slots.rbegin(); slot != slots.rend(); ++slot)
    if (slot->kind == Slot::Kind::LeftOpen) type = types.arrow(slot->type, type, slot->label);
  return type;
}

/// Applies `function` as far as the first open slot, and waits for that slot's argument to go on.
ExprId apply(const Scope& scope, const Builder& build, ExprId function, std::span<Slot> slots) {
  const auto open = std::ranges::find(slots, Slot::Kind::LeftOpen, &Slot::kind);
  const auto is_optional = [](const Slot& slot) { return slot.label.is_optional; };
  // A function starts to run only when it has an argument that is not optional.
  if (open == slots.end() || !std::all_of(slots.begin(), open, is_optional)) {
    Apply call{function};
    for (auto slot = slots.begin(); slot != open; ++slot) call.arguments.push_back(slot->value);
    function = build.expr(std::move(call), std::prev(open)->result);
    if (open == slots.end()) return function;
    slots = {open, slots.end()};
  }
  const TypeId type = remaining_type(scope.types(), slots);
  Steps steps;
  const auto evaluate_now = [&](Slot& slot) {
    if (slot.kind == Slot::Kind::Given)
      slot.value = build.use(build.let(steps, Name("argument"), slot.value));
  };
  // This is OCaml's order: the later arguments from right to left, those that wait, and then the function.
  std::for_each(slots.rbegin(), std::make_reverse_iterator(open), evaluate_now);
  std::for_each(slots.begin(), open, evaluate_now);
  const VariableId callee = build.let(steps, Name("function"), function);
  const VariableId parameter =
      build.variable(open->label.name.empty() ? Name("argument") : open->label.name, open->type);
  open->kind = Slot::Kind::Given;
  open->value = build.use(parameter);
  const ExprId rest = build.expr(Function{{parameter}, apply(scope, build, build.use(callee), slots)}, type);
  return build.expr(Block{std::move(steps), rest}, type);
}

class Application {
 public:
  Application(const Goal& goal, const syntax::Apply& source, ExprId function)
      : goal_(goal),
        scope_(goal.scope),
        source_(source),
        function_(function),
        is_taken_(source.arguments.size()) {}

  ExprId run() {
    const bool ignores_labels = is_complete_without_labels();
    for (TypeId type = type_of(scope_, function_); next_ < source_.arguments.size();
         type = slots_.back().result) {
      if (scope_.solver().is_unknown(type)) assume_function(type);
      const Type& arrow = scope_.solver().head(type);
      if (arrow.kind != Type::Kind::Arrow) throw CompileError(no_parameter());
      require_same_order(arrow);
      slots_.push_back(fill(arrow, ignores_labels));
    }
    const Builder build(scope_, goal_.location());
    for (Slot& slot : slots_) {
      if (slot.kind == Slot::Kind::Given) slot.value = check_given(slot);
      if (slot.kind == Slot::Kind::Defaulted) slot.value = build.none(slot.type);
    }
    require(scope_, goal_.id, remaining_type(scope_.types(), slots_), goal_.expected);
    return apply(scope_, build, function_, slots_);
  }

 private:
  /// A call that gives all the required arguments may leave out their labels.
  bool is_complete_without_labels() const {
    const auto has_label = [](const syntax::Argument& argument) { return !argument.label.name.empty(); };
    if (std::ranges::any_of(source_.arguments, has_label)) return false;
    std::size_t required = 0;
    const Type* type = &scope_.solver().head(type_of(scope_, function_));
    for (; type->kind == Type::Kind::Arrow; type = &scope_.solver().head(type->arguments[1]))
      required += !type->label.is_optional;
    return type->kind != Type::Kind::Variable && required == source_.arguments.size();
  }

  void assume_function(TypeId unknown) const {
    const Label label = label_of(source_.arguments[next_].label);
    const Level level = scope_.solver().head(unknown).level;
    Types& types = scope_.types();
    const TypeId parameter = types.variable(level);
    const TypeId arrow =
        types.arrow(label.is_optional ? types.applied(predefined::option, parameter) : parameter,
                    types.variable(level), label);
    types[arrow].is_assumed = true;
    scope_.solver().unify(unknown, arrow);
  }

  void require_same_order(const Type& arrow) const {
    const syntax::Argument& argument = source_.arguments[next_];
    if (arrow.is_assumed && arrow.label != label_of(argument.label))
      throw CompileError(
          {scope_[argument.value].location,
           "an earlier call gave this function its arguments in another order, or with other labels",
           {},
           {"annotate the function with its type, so that labels can come in any order"}});
  }

  std::optional<std::uint32_t> find_argument(Name label) const {
    for (std::uint32_t i = next_; i < source_.arguments.size(); ++i)
      if (!is_taken_[i] && source_.arguments[i].label.name == label) return i;
    return {};
  }

  Slot fill(const Type& arrow, bool ignores_labels) {
    Slot slot{Slot::Kind::LeftOpen, arrow.label, arrow.arguments[0], arrow.arguments[1]};
    if (const auto position =
            find_argument(ignores_labels && !arrow.label.is_optional ? Name() : arrow.label.name)) {
      slot.kind = Slot::Kind::Given;
      slot.position = *position;
      is_taken_[*position] = true;
      while (next_ < is_taken_.size() && is_taken_[next_]) ++next_;
    } else if (arrow.label.is_optional && find_argument(Name())) {
      slot.kind = Slot::Kind::Defaulted;
    }
    return slot;
  }

  ExprId check_given(const Slot& slot) const {
    const syntax::Argument& argument = source_.arguments[slot.position];
    const Reason reason{Reason::Kind::Argument, {}, slot.position, &source_};
    if (!slot.label.is_optional || label_of(argument.label).is_optional)
      return check_argument(scope_, argument.value, {slot.type, reason});
    const ExprId value =
        check_argument(scope_, argument.value, {scope_.solver().head(slot.type).arguments[0], reason});
    return Builder(scope_, scope_[argument.value].location).some(value, slot.type);
  }

  /// The error for the next argument, which no parameter takes.
  Diagnostic no_parameter() const {
    const syntax::Argument& extra = source_.arguments[next_];
    const Location function = scope_[source_.function].location, argument = scope_[extra.value].location;
    const std::string type = TypeText(scope_.types())(type_of(scope_, function_));
    const std::string name = quote(scope_, function, slots_.empty() ? "this expression" : "this function");
    const Diagnostic::Note note{function, fmt::format("{} has type {}", name, type)};
    const auto is_open = [](const Slot& slot) { return slot.kind == Slot::Kind::LeftOpen; };
    if (!slots_.empty() && !extra.label.name.empty())
      return {
          argument, fmt::format("{} has no parameter {}", name, label_text(label_of(extra.label))), {note}};
    if (const auto open = std::ranges::find_if(slots_, is_open); open != slots_.end())
      return {argument,
              fmt::format("{} has no parameter left without a label", name),
              {note},
              {fmt::format("should this be {}?", label_text({open->label.name}))}};

    const std::size_t taken = std::ranges::count(slots_, Slot::Kind::Given, &Slot::kind);
    Diagnostic error{
        function, fmt::format("{} is not a function, so it takes no argument: it has type {}", name, type)};
    if (taken > 0)
      error = {function,
               fmt::format("{} takes {}, but is given {}", name, count_of(taken, "argument"),
                           source_.arguments.size()),
               {{{}, "it has type " + type}, {argument, "this is the first one too many"}}};
    const Sources& sources = scope_.context->sources;
    const Location before = next_ == 0 ? function : scope_[source_.arguments[next_ - 1].value].location;
    if (sources.position(argument).line > sources.position({before.end - 1, before.end}).line)
      error.hints.emplace_back(
          sources.position(argument).column == 0
              ? "a new line does not end a definition: start this one with `let () =`, or put `;;` before it"
              : "is a `;` missing at the end of the line before?");
    else if (taken > 0 && scope_.solver().head(slots_.back().type).kind == Type::Kind::Tuple)
      error.hints.emplace_back("it takes a tuple, written `f (a, b)`");
    else if (taken > 0 && boost::get<syntax::Variable>(&scope_[source_.arguments[next_ - 1].value].node))
      error.hints.emplace_back("an argument that is itself a call needs brackets, as in `f (g x)`");
    return error;
  }

  const Goal& goal_;
  const Scope& scope_;
  const syntax::Apply& source_;
  ExprId function_;
  std::vector<Slot> slots_;
  std::vector<bool> is_taken_;
  std::uint32_t next_ = 0;  ///< the first argument not yet taken
};

/// `x |> f` and `f @@ x` are checked as `f x`, so that `f` may have optional parameters.
std::optional<syntax::Apply> without_operator(const Scope& scope, const syntax::Apply& source,
                                              ExprId function) {
  const auto* external = boost::get<External>(&scope.program().exprs[function].node);
  if (!external || source.arguments.size() != 2 || (external->name != "%pipe" && external->name != "%apply"))
    return {};
  const std::size_t callee = external->name == "%pipe";
  if (!source.arguments[callee].label.name.empty() || !is_inferred(scope, source.arguments[callee].value))
    return {};
  return syntax::Apply{source.arguments[callee].value, {source.arguments[1 - callee]}};
}

}  // namespace

ExprId check_application(const Goal& goal, const syntax::Apply& source) {
  const ExprId function = infer(goal.scope, source.function);
  if (const auto plain = without_operator(goal.scope, source, function))
    return check_application(goal, *plain);
  return Application(goal, source, function).run();
}

ExprId check_argument(const Scope& scope, syntax::ExprId id, const Expected& expected) {
  const Solver solver = scope.solver();
  const Type& wanted = solver.head(expected.type);
  if (wanted.kind != Type::Kind::Arrow || !wanted.label.name.empty() || !is_inferred(scope, id))
    return check_expression(scope, id, expected);

  const ExprId function = infer(scope, id);
  const Builder build(scope, scope[id].location);
  std::vector<Slot> slots;
  const Type* arrow = &solver.head(type_of(scope, function));
  for (; arrow->kind == Type::Kind::Arrow && arrow->label.is_optional;
       arrow = &solver.head(arrow->arguments[1]))
    slots.push_back({Slot::Kind::Defaulted, arrow->label, arrow->arguments[0], arrow->arguments[1], 0,
                     build.none(arrow->arguments[0])});
  if (slots.empty() || arrow->kind != Type::Kind::Arrow || !arrow->label.name.empty()) {
    require(scope, id, type_of(scope, function), expected);
    return function;
  }
  slots.push_back({Slot::Kind::LeftOpen, {}, arrow->arguments[0], arrow->arguments[1]});
  require(scope, id, remaining_type(scope.types(), slots), expected);
  return apply(scope, build, function, slots);
}

}  // namespace mincc::typing
