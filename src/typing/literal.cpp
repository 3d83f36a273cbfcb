#include "typing/literal.hpp"

#include <fmt/format.h>

#include "typing/build.hpp"
#include "typing/format.hpp"

namespace mincc::typing {
namespace {

/// The second parameter of a format's type is what it writes to or reads from.
formats::FormatUse use_of(const Scope& scope, const Type& format) {
  const Type& channel = scope.solver().head(format.arguments[1]);
  if (channel.kind == Type::Kind::Variable) return formats::FormatUse::Both;
  const bool is_source = channel.declaration && scope.types()[channel.declaration].name == "scan_source";
  return is_source ? formats::FormatUse::Scan : formats::FormatUse::Print;
}

/// Says in plain words what would be a mismatch of two format types.
void refuse_extra_arguments(const Goal& goal, TypeId format) {
  const Solver solver = goal.scope.solver();
  const std::size_t taken = solver.count_parameters(solver.head(format).arguments[0]);
  const Type& expected = solver.head(goal.expected.type);
  const std::size_t given = solver.count_parameters(expected.arguments[0]);
  const TypeId result = expected.arguments.back();
  if (given > taken && !solver.is_unknown(result) && solver.count_parameters(result) == 0)
    throw CompileError(
        {goal.location(),
         fmt::format("this format takes {}, but is given {}", count_of(taken, "argument"), given),
         {},
         {"is a conversion missing, or a `;` after the call?"}});
}

ExprId check_format(const Goal& goal, std::string_view text) {
  const formats::FormatUse use = use_of(goal.scope, goal.scope.solver().head(goal.expected.type));
  const formats::ExpandedFormat expanded = formats::expand_format(text, goal.location(), use);
  Scope library = goal.scope.context->library_scope.at(goal.scope);
  library.tree = &expanded.tree;
  const ExprId format = infer(library, expanded.root);
  if (use == formats::FormatUse::Print) refuse_extra_arguments(goal, type_of(library, format));
  require(goal.scope, goal.id, type_of(library, format), goal.expected);
  return format;
}

}  // namespace

ExprId check_constant(const Goal& goal, const syntax::Constant& source) {
  const DeclarationId format = goal.scope.context->format_type;
  if (source.kind == syntax::Constant::Kind::String && format &&
      goal.scope.solver().is(goal.expected.type, format))
    return check_format(goal, source.text);
  auto [constant, type] = translate_constant(goal.scope, source);
  return goal.finish(std::move(constant), type);
}

ExprId check_source_place(const Goal& goal, const syntax::Path& path) {
  if (!path.modules.empty()) return {};
  const Scope& scope = goal.scope;
  const Position place = scope.context->sources.position(goal.location());
  const std::string& file = place.file->path;
  const std::int64_t line = place.line, first = place.column, last = first + std::ssize(path.name.text());
  const TypeId string = scope.basic(predefined::string), integer = scope.basic(predefined::int_);
  if (path.name == "__FILE__") return goal.finish(Constant{file}, string);
  if (path.name == "__LINE__") return goal.finish(Constant{line}, integer);
  if (path.name == "__MODULE__") return goal.finish(Constant{scope.context->current_unit.string()}, string);
  if (path.name == "__LOC__")
    return goal.finish(Constant{fmt::format("File {:?}, line {}, characters {}-{}", file, line, first, last)},
                       string);
  if (path.name != "__POS__") return {};
  const Builder build(scope, goal.location());
  Tuple position{{build.expr(Constant{file}, string)}};
  for (std::int64_t number : {line, first, last})
    position.components.push_back(build.expr(Constant{number}, integer));
  return goal.finish(position, scope.types().tuple(std::array{string, integer, integer, integer}));
}

}  // namespace mincc::typing
