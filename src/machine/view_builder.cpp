#include "machine/view_builder.hpp"

#include <fmt/format.h>

#include <boost/range/adaptor/reversed.hpp>
#include <set>

#include "machine/emit/spelling.hpp"
#include "machine/regalloc/slots.hpp"

namespace mincc::machine {
namespace {

std::string target_name(const Instruction& instruction, const blocks::Exit& exit) {
  return instruction.kind == Kind::Branch ? fmt::format("L{}", exit.targets[0].index) : "raise";
}

/// The part that stays in line, without directives.
std::string main_part(std::string_view text) {
  std::string kept;
  for_each_line(text.substr(0, text.find("@aside:")), [&](std::string_view line) {
    if (!line.starts_with('.')) kept.append(kept.empty() ? "" : "; ").append(line);
  });
  return kept;
}

void mark_last_uses(FunctionView::Block& block) {
  std::set<std::uint32_t> live(block.live_out.begin(), block.live_out.end());
  for (FunctionView::Line& line : boost::adaptors::reverse(block.selected))
    for (const std::uint32_t value : line.used)
      if (live.insert(value).second) line.last_uses.push_back(value);
}

}  // namespace

ViewBuilder::ViewBuilder(const Code& code, const Liveness& liveness, const Target& target,
                         SymbolTable& symbols)
    : code_(code), target_(target), symbols_(symbols) {
  view_.name = SymbolTable::plain_name(symbols.name(code.function.symbol));
  view_.location = code.function.location;
  for (const Label label : code.labels()) {
    FunctionView::Block& block = view_.blocks.emplace_back();
    for (const Label successor : code.function[label].exit.targets)
      block.successors.push_back(successor.index);
    for (const ir::Instruction& phi : code.function[label].phis) block.selected.push_back(phi_line(phi));
    for (const Instruction& instruction : code[label].instructions)
      block.selected.push_back(selected_line(instruction, label));
    block.live_in = variables(liveness.in[label]);
    block.live_out = variables(liveness.out[label]);
    mark_last_uses(block);
  }
}

std::uint32_t ViewBuilder::index_of(ValueId variable) {
  const auto [entry, is_new] = indexes_.try_emplace(variable, view_.values.size());
  if (is_new)
    view_.values.push_back(
        {names_.fresh(code_.function.values.name(variable).text(), "t"), code_.bank(variable) == float_bank});
  return entry->second;
}

std::string ViewBuilder::name_of(ValueId value) {
  const auto constant = code_.function.values.as_constant(value);
  if (!constant) return view_.values[index_of(value)].name;
  return constant->type == ir::Type::Float ? fmt::format("{:#}", constant->as_real())
                                           : symbols_.expression(*constant);
}

FunctionView::Values ViewBuilder::variables(const std::vector<ValueId>& values) {
  FunctionView::Values indexes;
  for (const ValueId value : values)
    if (!code_.is_constant(value)) indexes.push_back(index_of(value));
  return indexes;
}

FunctionView::Line ViewBuilder::phi_line(const ir::Instruction& phi) {
  const std::uint32_t result = index_of(phi.result());
  std::vector<std::string> operands;
  for (const ValueId operand : phi.operands) operands.push_back(name_of(operand));
  return {
      fmt::format("{} = phi {}", name_of(phi.result()), fmt::join(operands, ", ")), phi.location, {result}};
}

FunctionView::Line ViewBuilder::selected_line(const Instruction& instruction, Label label) {
  FunctionView::Line line{.location = instruction.location};
  std::vector<std::string> inputs, results;  // those that the text does not show
  for (const Operand& operand : instruction.operands) {
    if (operand.fixed != no_register || (operand.role == Role::UseTied && !instruction.may_untie))
      (operand.is_use() ? inputs : results).push_back(name_of(operand.value));
    if (!code_.is_constant(operand.value))
      (operand.is_use() ? line.used : line.defined).push_back(index_of(operand.value));
  }
  const std::string target = target_name(instruction, code_.function[label].exit);
  const Blanks blanks{instruction.may_untie, target, "table", "slow_path"};
  line.text =
      main_part(fill_blanks(instruction, blanks, [this](const Operand& operand, Width, std::string& out) {
        out += name_of(operand.value);
      }));
  if (instruction.kind == Kind::Receive) line.text = "receive";
  if (!inputs.empty()) line.text += fmt::format(" [{}]", fmt::join(inputs, ", "));
  if (!results.empty()) line.text = fmt::format("{} = {}", fmt::join(results, ", "), line.text);
  return line;
}

void ViewBuilder::note_place(const Operand& definition) {
  FunctionView::Value& value = view_.values[index_of(definition.value)];
  if (definition.in_register()) value.first_register = target_.register_name(definition.reg, Width::Full);
  if (const std::uint32_t slot = code_.slots[definition.value]; slot != no_slot)
    value.slot = static_cast<int>(slot);
}

FunctionView ViewBuilder::finish() {
  const Speller speller(code_, target_, symbols_);
  for (const Label label : code_.labels()) {
    for (const Operand& phi : code_[label].phis) note_place(phi);
    for (const Instruction& instruction : code_[label].instructions) {
      for (const Operand& operand : instruction.operands)
        if (!operand.is_use() && !instruction.is_move()) note_place(operand);
      const std::string target = target_name(instruction, code_.function[label].exit);
      std::string text = main_part(speller.text(instruction, {false, target, "table", "slow_path"}));
      if (!text.empty())
        view_.blocks[label.index].allocated.push_back({std::move(text), instruction.location});
    }
  }
  return std::move(view_);
}

}  // namespace mincc::machine
