// In SSA form two variables are ever live together only if one is live where the other is defined. So the
// check walks each block backwards, knowing which variable holds each place, and looks at the definitions.
#include "inspect/assignment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/diagnostic.hpp"

namespace mincc::inspect {
namespace {

using blocks::Label;
using ir::ValueId;

struct Placement {
  std::string_view place;
  Location location;  ///< of its line
  bool is_used = false;
};
/// By function, with its `@`, and variable.
using Placements = std::map<std::pair<std::string, std::string>, Placement>;

std::vector<std::string_view> words_of(std::string_view line) {
  constexpr std::string_view blanks = " \t\r";
  std::vector<std::string_view> words;
  for (std::size_t begin = line.find_first_not_of(blanks); begin < line.size();) {
    words.push_back(line.substr(begin, line.find_first_of(blanks, begin) - begin));
    begin = line.find_first_not_of(blanks, begin + words.back().size());
  }
  return words;
}

Placements read_placements(const SourceFile& file) {
  Placements placements;
  const std::string_view text = file.text;
  for (std::uint32_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = static_cast<std::uint32_t>(std::min(text.find('\n', begin), text.size()));
    const std::string_view line = text.substr(begin, end - begin);
    const Location location{file.start + begin, file.start + end};
    const auto words = words_of(line.substr(0, line.find('#')));
    if (words.empty()) continue;
    if (words.size() != 3 || !words[0].starts_with('@'))
      throw CompileError(location, "expected a function, a variable and a place, as in `@main x r1`");
    if (!placements.emplace(std::pair(words[0], words[1]), Placement{words[2], location}).second)
      throw CompileError(location, fmt::format("`{}` already has a place", words[1]));
  }
  return placements;
}

/// The variables that are live at the end of each block, found by walking back from each use.
IdVector<Label, std::set<ValueId>> live_at_exits(const blocks::Function& function) {
  IdVector<ValueId, Label> home(function.values.size(), blocks::entry);
  for (const Label label : function.labels())
    for_each_definition(function[label], [&](ValueId variable) { home[variable] = label; });

  IdVector<Label, std::set<ValueId>> live(function.blocks.size());
  std::vector<std::pair<Label, ValueId>> pending;
  const auto use_in = [&](Label label, ValueId value) {
    if (home[value] == label) return;
    for (const Label predecessor : function[label].predecessors) pending.emplace_back(predecessor, value);
  };
  for (const Label label : function.labels()) {
    const blocks::Block& block = function[label];
    for (const ir::Instruction& phi : block.phis)
      for (std::size_t index = 0; index < phi.operands.size(); ++index)
        pending.emplace_back(block.predecessors[index], phi.operands[index]);
    for (const ir::Instruction& instruction : block.body)
      for (const ValueId operand : instruction.operands) use_in(label, operand);
    for (const ValueId operand : block.exit.operands) use_in(label, operand);
  }
  while (!pending.empty()) {
    const auto [label, value] = pending.back();
    pending.pop_back();
    if (!function.values.is_constant(value) && live[label].insert(value).second) use_in(label, value);
  }
  return live;
}

class AssignmentChecker {
 public:
  AssignmentChecker(const blocks::Function& function, std::string name, Placements& placements)
      : function_(function), name_(std::move(name)), placements_(placements) {}

  void check_collisions() {
    const auto live_out = live_at_exits(function_);
    // Earlier blocks first, so that a collision is met at a definition and not further on.
    for (const Label label : function_.labels()) check_block(label, live_out[label]);
  }

  void check_register_count(std::size_t most) {
    std::map<bool, std::set<std::string_view>> registers;
    const auto count = [&](ValueId variable) {
      const Placement& placement = placement_of(variable);
      if (placement.place.starts_with("slot")) return;
      auto& bank = registers[function_.values.type(variable) == ir::Type::Float];
      bank.insert(placement.place);
      if (bank.size() > most)
        throw CompileError(placement.location, fmt::format("{} uses more than {} registers", name_, most));
    };
    std::ranges::for_each(function_.parameters, count);
    for (const blocks::Block& block : function_.blocks) for_each_definition(block, count);
  }

 private:
  void check_block(Label label, const std::set<ValueId>& live_out) {
    const blocks::Block& block = function_[label];
    holders_.clear();
    for (const ValueId value : live_out) use(value);
    for (const ValueId value : block.exit.operands) use(value);
    for (auto instruction = block.body.rbegin(); instruction != block.body.rend(); ++instruction) {
      define(instruction->results, instruction->location);
      for (const ValueId value : instruction->operands) use(value);
    }
    // Parameters and Phis are all defined at once, as the block starts.
    ir::Values arrivals = label == blocks::entry ? function_.parameters : ir::Values{};
    if (block.caught) arrivals.push_back(block.caught);
    for (const ir::Instruction& phi : block.phis) arrivals.push_back(phi.results.front());
    define(arrivals, block.phis.empty() ? function_.location : block.phis.front().location);
  }

  void use(ValueId value) {
    if (!function_.values.is_constant(value)) holders_[placement_of(value).place].insert(value);
  }

  /// A variable takes its place even if nothing reads it.
  void define(const ir::Values& variables, Location location) {
    for (const ValueId variable : variables) use(variable);
    for (const ValueId variable : variables) {
      std::set<ValueId>& holders = holders_[placement_of(variable).place];
      holders.erase(variable);
      if (!holders.empty()) report_collision(variable, *holders.begin(), location);
    }
  }

  [[noreturn]] void report_collision(ValueId defined, ValueId live, Location location) {
    const auto note = [&](ValueId variable) {
      return Diagnostic::Note{placement_of(variable).location,
                              fmt::format("`{}` is placed here", name_of(variable))};
    };
    throw CompileError(
        {location,
         fmt::format("`{0}` and `{1}` collide in {2}: `{0}` is defined here while `{1}` is live",
                     name_of(defined), name_of(live), placement_of(defined).place),
         {note(defined), note(live)}});
  }

  Placement& placement_of(ValueId variable) {
    const auto found = placements_.find({name_, name_of(variable)});
    if (found == placements_.end())
      throw CompileError(function_.location, fmt::format("`{}` has no place", name_of(variable)));
    found->second.is_used = true;
    return found->second;
  }

  std::string name_of(ValueId variable) const { return function_.values.name(variable).string(); }

  const blocks::Function& function_;
  const std::string name_;
  Placements& placements_;
  std::map<std::string_view, std::set<ValueId>> holders_;  ///< the live variables in each place
};

}  // namespace

void check_assignment(const blocks::Program& program, const SourceFile& assignment,
                      std::size_t most_registers) {
  Placements placements = read_placements(assignment);
  for (const blocks::Function& function : program.functions) {
    AssignmentChecker checker(function, "@" + program.symbols[function.symbol].name.string(), placements);
    checker.check_collisions();
    if (most_registers != 0) checker.check_register_count(most_registers);
  }
  for (const auto& [key, placement] : placements)
    if (!placement.is_used)
      throw CompileError(placement.location, fmt::format("{} has no variable `{}`", key.first, key.second));
}

}  // namespace mincc::inspect
