#include "typing/print.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "support/match.hpp"
#include "typing/pattern_parts.hpp"
#include "typing/type_text.hpp"

namespace mincc::typing {
namespace {

class Printer {
 public:
  explicit Printer(const Program& program) : program_(program) {}

  Listing run() {
    print(program_.steps);
    return std::move(listing_);
  }

 private:
  void print(const std::vector<Step>& steps) {
    for (const Step& step : steps)
      match(
          step,
          [&](const Let& let) {
            if (let.is_library) return;
            for (const Binding& binding : let.bindings) print(binding.pattern);
          },
          [&](const Evaluate& evaluate) {
            // The outer `let`s of a program that is one expression count as its top level.
            const Expr& expr = program_.exprs[evaluate.expr];
            if (const auto* block = boost::get<Block>(&expr.node)) print(block->steps);
          },
          [](const DeclareException&) {});
  }

  void print(PatternId id) {
    const Pattern& pattern = program_.patterns[id];
    if (const auto* choice = boost::get<OrPattern>(&pattern.node)) print(choice->alternatives.front());
    for (PatternId part : parts_of(pattern)) print(part);
    if (const auto* bind = boost::get<BindPattern>(&pattern.node)) {
      if (bind->inner) print(bind->inner);
      print(program_.variables[bind->variable]);
    }
  }

  void print(const Variable& variable) {
    std::string name = variable.name.string();
    if (!std::isalpha(static_cast<unsigned char>(name[0])) && name[0] != '_') name = "( " + name + " )";
    if (!variable.module.empty()) name = variable.module.string() + "." + name;
    listing_.mark(variable.location);
    listing_.text += fmt::format("val {} : {}\n", name, TypeText(program_.types, true)(variable.type));
  }

  const Program& program_;
  Listing listing_;
};

}  // namespace

Listing print(const Program& program) { return Printer(program).run(); }

std::vector<TypedSpan> typed_spans(const Program& program, const Sources& sources) {
  // Several nodes may have one span. The last to be made is the outermost, and so the one that was written.
  std::map<std::pair<std::uint32_t, std::uint32_t>, TypeId> types;
  const auto note = [&](const auto& node) {
    if (node.location && !sources.file(node.location).is_library)
      types[{node.location.begin, node.location.end}] = node.type;
  };
  std::ranges::for_each(program.exprs, note);
  std::ranges::for_each(program.patterns, note);
  std::vector<TypedSpan> spans;
  for (const auto& [span, type] : types)
    spans.push_back({{span.first, span.second}, TypeText(program.types)(type)});
  return spans;
}

}  // namespace mincc::typing
