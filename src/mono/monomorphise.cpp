// Puts the whole program together: the prelude, the derived functions, the library and the user's files.
#include "mono/monomorphise.hpp"

#include <algorithm>

#include "mono/patterns.hpp"
#include "mono/translator.hpp"

namespace mincc::mono {
namespace {

/// How many of the program's steps come from the prelude.
std::size_t prelude_length(const typing::Program& typed) {
  const typing::VariableId last = typed.prelude.values.at(Name("end_of_prelude"));
  const auto binds_last = [&](const typing::Step& step) {
    const auto* let = boost::get<typing::Let>(&step);
    return let != nullptr && variables_of(typed, let->bindings[0].pattern) == std::vector{last};
  };
  return std::ranges::find_if(typed.steps, binds_last) - typed.steps.begin();
}

}  // namespace

Program monomorphise(const typing::Program& typed, const Sources& sources) {
  return Translator(typed, sources).run();
}

Translator::Translator(const typing::Program& typed, const Sources& sources)
    : typed_(typed), make_(typed, sources), derived_(make_), aliases_(typed.variables.size()) {
  find_aliases(typed.steps);
  for (const typing::Expr& expr : typed.exprs)
    if (const auto* block = boost::get<typing::Block>(&expr.node)) find_aliases(block->steps);
}

Program Translator::run() {
  Program& program = make_.program;
  const std::span all_steps(typed_.steps);
  const std::size_t boundary = prelude_length(typed_);
  const ExprId finish = make_.call_prelude("run_exit_hook", {make_.unit()}, make_.unit_type);
  const Definitions rest = steps(all_steps.subspan(boundary), true);

  make_.location = {};
  const VariableId raised = make_.variable(make_.exception_type, Name("exception"));
  const ExprId last_words =
      make_.sequence(make_.call_prelude("run_exit_hook", {make_.unit()}, make_.unit_type),
                     make_.call_c("mincc_report_described", {derived_.describe(make_.use(raised))}));
  const ExprId uncaught = make_.lambda({raised}, last_words);
  make_.as<Lambda>(uncaught)->is_library = true;
  program.uncaught = make_.variable(make_.type_of(uncaught), Name("uncaught"));
  program.division_by_zero = make_.demand_prelude("division_by_zero", make_.exception_type);
  program.out_of_bounds = make_.demand_prelude("out_of_bounds", make_.exception_type);

  // Derived functions call the prelude, so they come first in this backward walk. Yet they must know every
  // exception, including those that the prelude itself raises.
  for (const char* name : {"Division_by_zero", "Invalid_argument", "Undefined"})
    make_.exception(typed_.prelude.exceptions.at(Name(name)));
  const Definition derived = derived_.define();

  Definitions all = steps(all_steps.first(boundary), true);
  all.push_back(derived);
  all.push_back({{program.uncaught, uncaught}});
  all.insert(all.end(), rest.begin(), rest.end());
  make_.location = {};
  program.main = make_.block(std::move(all), finish);
  return std::move(program);
}

}  // namespace mincc::mono
