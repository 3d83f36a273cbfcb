#include "typing/check.hpp"

#include <algorithm>
#include <utility>

#include "typing/ascription.hpp"
#include "typing/items.hpp"
#include "typing/library.hpp"
#include "typing/signatures.hpp"

namespace mincc::typing {
namespace {

/// Where a mismatch with an interface is blamed: the first item of the file, or of its interface.
Location start_of(const Unit& unit) {
  for (const syntax::Tree* tree : {unit.implementation, unit.interface})
    if (!tree->top_level.empty()) {
      const Location first = (*tree)[tree->top_level.front()].location;
      return {first.begin, first.begin + 1};
    }
  return {};
}

/// Checks one file, and adds to `scope` what the files after it see of it.
void check_unit(Scope& scope, const Unit& unit, bool is_alone) {
  Context& context = *scope.context;
  context.current_unit = unit.module;
  const bool shares_scope = context.dialect == syntax::Dialect::MinCaml;
  Scope inner = is_alone || shares_scope ? scope : scope.inside_module(unit.module);
  const Names outside = inner.names;
  inner.tree = unit.implementation;
  Module* module = inner.new_module(check_items(inner, unit.implementation->top_level, ItemList::File));
  scope.level = module->level = inner.level;
  if (unit.interface) {
    inner.names = outside;
    inner.tree = unit.interface;
    const Module* implementation =
        std::exchange(module, instantiate_signature(inner, unit.interface->top_level));
    ascribe(inner, *implementation, *module, start_of(unit));
  }
  if (shares_scope) scope.add(module->members);
  scope.add(scope.new_entry({unit.module, {}, ModuleName{module}}));
  context.earlier_units.push_back(module);
}

}  // namespace

Checked check(const std::vector<Unit>& units, const Library& library, const Sources& sources,
              syntax::Dialect dialect) {
  Context context(library, sources);
  context.dialect = dialect;
  try {
    Scope scope = initial_scope(context);
    for (const Unit& unit : units) check_unit(scope, unit, units.size() == 1);
  } catch (CompileError& error) {
    context.report(std::move(error.diagnostic));
  } catch (const Abandoned&) {
    ensure(context.error_count > 0, "typing: gave up without an error");
  }
  Checked checked{{}, std::move(context.diagnostics)};
  if (context.error_count > 0) {
    // A warning about a program that is about to change would only distract from its errors.
    std::erase_if(checked.diagnostics,
                  [](const Diagnostic& each) { return each.severity != Diagnostic::Severity::Error; });
  } else {
    checked.program = std::move(context.program);
    std::ranges::stable_sort(checked.diagnostics, {},
                             [](const Diagnostic& each) { return each.location.begin; });
  }
  return checked;
}

}  // namespace mincc::typing
