#include "typing/unbound.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "typing/library.hpp"
#include "typing/lookup.hpp"
#include "typing/missing_names.hpp"
#include "typing/syntax_queries.hpp"

namespace mincc::typing {
namespace {

/// The insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before = std::exchange(previous, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], before[j - 2] + 1);
    }
  }
  return row.back();
}

std::vector<Name> visible_names(const Scope& scope, const Module* module, Space space) {
  std::vector<Name> names;
  for (const Entry* entry : (module ? module->names : scope.names).all(space))
    if (scope.sees(*entry)) names.push_back(entry->name);
  if (!module && space == Space::Module)
    std::ranges::copy_if(scope.context->library.modules, std::back_inserter(names), is_public_module);
  return names;
}

bool explain_missing_rec(const Scope& scope, Name name, Diagnostic& error) {
  for (const EnclosingLet* enclosing = scope.enclosing_let; enclosing; enclosing = enclosing->outer)
    for (const syntax::Binding& binding : enclosing->let->bindings)
      if (bound_name(*scope.tree, binding.pattern) == name && is_function(*scope.tree, binding.value)) {
        error.notes.push_back({scope[binding.pattern].location, name.string() + " is being defined here"});
        error.hints.push_back("write `let rec` for a function that calls itself");
        return true;
      }
  return false;
}

bool explain_other_file(const Scope& scope, Space space, Name name, Diagnostic& error) {
  for (const Module* unit : scope.context->earlier_units)
    if (const Names::Node* node = unit->names.find(space, name)) {
      error.notes.push_back({node->entry->location, "an earlier file defines it"});
      error.hints.push_back("each file is a module: put the module's name in front, or `open` it");
      error.hints.push_back("with --mincaml, all files share one scope");
      return true;
    }
  return false;
}

/// Whether the module `name` is one of the user's files.
bool is_file(const Scope& scope, Name name) {
  std::string file = name.string() + ".ml";
  file.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(file.front())));
  return std::ranges::any_of(scope.context->sources.files(), [&](const SourceFile& source) {
    return !source.is_library && ("/" + source.path).ends_with("/" + file);
  });
}

bool explain_later_definition(const Scope& scope, const syntax::Path& path, Diagnostic& error) {
  for (syntax::ItemId id : scope.tree->top_level) {
    const auto* let = boost::get<syntax::Let>(&scope[id].node);
    if (!let || scope[id].location.begin < path.location.begin) continue;
    for (const syntax::Binding& binding : let->bindings)
      if (bound_name(*scope.tree, binding.pattern) == path.name) {
        error.notes.push_back({scope[binding.pattern].location, "it is defined here, later"});
        error.hints.emplace_back(
            "move that definition up, or join functions that call each other with `let rec ... and ...`");
        return true;
      }
  }
  return false;
}

std::vector<std::string> library_hints(const Scope& scope, Name name) {
  std::vector<std::string> found;
  for (const char* home : {"List", "Array", "String", "Printf", "Scanf"})
    if (const Module* module = library_module(*scope.context, Name(home));
        module && find_member(scope, *module, Space::Value, name))
      found.push_back(fmt::format("{}.{}", home, name.text()));
  if (found.empty()) return {};
  return {fmt::format("did you mean {}?", fmt::join(found, " or "))};
}

void note_definition_out_of_scope(const Scope& scope, const syntax::Path& path, Diagnostic& error) {
  const std::uint32_t file_start = scope.context->sources.file(path.location).start;
  const Variable* latest = nullptr;
  for (const Variable& variable : scope.program().variables)
    if (variable.name == path.name && variable.location.begin >= file_start &&
        variable.location.begin < path.location.begin)
      latest = &variable;
  if (!latest) return;
  error.notes.push_back(
      {latest->location, fmt::format("{} is defined here, but its scope has ended", path.name.text())});
  if (!latest->module.empty())
    error.hints.push_back(fmt::format("did you mean {}.{}?", latest->module.text(), path.name.text()));
}

/// The name of `module` in the library, "Stdlib" for no module, and "" for one of the user's.
std::string_view library_name(const Context& context, const Module* module) {
  if (!module) return "Stdlib";
  for (const auto& [name, loaded] : context.library_modules)
    if (loaded == module) return name.text();
  return "";
}

}  // namespace

const char* noun_for(Space space) {
  constexpr const char* nouns[] = {"value", "type", "constructor", "record field", "module", "module type"};
  return nouns[static_cast<int>(space)];
}

std::vector<std::string> spelling_hints(Name name, const std::vector<Name>& candidates) {
  constexpr std::size_t longest_compared = 100, most_suggested = 3;
  const std::string_view text = name.text();
  if (text.size() > longest_compared) return {};
  std::size_t best = text.size() < 3 ? 0 : text.size() < 6 ? 1 : text.size() < 10 ? 2 : 3;
  std::set<std::string_view> closest;
  for (Name candidate : candidates) {
    if (candidate.text().size() > text.size() + best) continue;
    const std::size_t distance = edit_distance(text, candidate.text());
    if (distance < best) closest.clear();
    best = std::min(best, distance);
    if (distance == best) closest.insert(candidate.text());
  }
  if (closest.empty() || closest.size() > most_suggested) return {};
  return {fmt::format("did you mean {}?", fmt::join(closest, " or "))};
}

CompileError unbound(const Scope& scope, Space space, const syntax::Path& path) {
  const Module* module = qualifier(scope, path);
  Diagnostic error{path.location, fmt::format("unbound {} {}", noun_for(space), path_text(path))};
  const bool is_plain_value = !module && space == Space::Value;
  if (is_plain_value && explain_missing_rec(scope, path.name, error)) return CompileError(error);
  if (!module && explain_other_file(scope, space, path.name, error)) return CompileError(error);
  if (ocaml_has(library_name(*scope.context, module), path.name.text()))
    return CompileError(path.location, fmt::format("OCaml has the {} {}, but mincc does not support it",
                                                   noun_for(space), path_text(path)));
  if (is_plain_value && explain_later_definition(scope, path, error)) return CompileError(error);

  if (is_plain_value && !scope.is_library) error.hints = library_hints(scope, path.name);
  if (error.hints.empty()) error.hints = spelling_hints(path.name, visible_names(scope, module, space));
  if (ocaml_had(library_name(*scope.context, module), path.name.text()))
    error.hints.insert(error.hints.begin(),
                       "OCaml had this name until version 5, whose library mincc follows");
  if (error.hints.empty() && !module && space == Space::Constructor)
    error.hints.emplace_back(
        "a name with a capital is a constructor; that of a variable starts with a small letter");
  if (!module && space == Space::Module && is_file(scope, path.name))
    error.hints = {"a file sees only the files before it on the command line"};
  if (path.name == "MiniMLRuntime")
    error.hints.emplace_back("with --mincaml, `open MiniMLRuntime` is accepted");
  if (is_plain_value) note_definition_out_of_scope(scope, path, error);
  return CompileError(error);
}

}  // namespace mincc::typing
