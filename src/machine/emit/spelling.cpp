#include "machine/emit/spelling.hpp"

#include "machine/frame.hpp"

namespace mincc::machine {
namespace {

/// Appends what the `@name` at the start of `text` stands for, and returns the length of that name.
std::size_t fill_label(std::string_view text, const Blanks& blanks, std::string& out) {
  const std::array<std::pair<std::string_view, std::string_view>, 5> labels{{{"@aside:", "@aside:"},
                                                                             {"@aside", blanks.aside},
                                                                             {"@target", blanks.target},
                                                                             {"@table", blanks.table},
                                                                             {"@back", blanks.back}}};
  for (const auto& [name, label] : labels) {
    if (!text.starts_with(name)) continue;
    out += label;
    return name.size();
  }
  out += '@';
  return 1;
}

}  // namespace

std::string fill_blanks(const Instruction& instruction, const Blanks& blanks,
                        const OperandText& operand_text) {
  const std::string_view text = instruction.text;
  std::string out;
  bool is_skipping = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == operand_mark) {
      const Operand& operand = instruction.operands[static_cast<unsigned char>(text[at + 1])];
      if (!is_skipping) operand_text(operand, static_cast<Width>(text[at + 2]), out);
      at += 2;
    } else if (letter == '<' || letter == '|' || letter == '>') {
      is_skipping = letter == (blanks.second_form ? '<' : '|');
    } else if (letter == '@' && !is_skipping) {
      at += fill_label(text.substr(at), blanks, out) - 1;
    } else if (!is_skipping) {
      out += letter;
    }
  }
  return out;
}

Place Speller::place(const Operand& operand) const {
  if (operand.in_register()) return {Place::Kind::Register, operand.reg};
  if (const auto constant = code_.function.values.as_constant(operand.value))
    return {.kind = Place::Kind::Constant, .constant = *constant};
  return {.kind = Place::Kind::Slot, .offset = std::int64_t{code_.slots[operand.value]} * ir::word_bytes};
}

std::string Speller::move(const Operand& to, const Operand& from) const {
  return target_.move(place(to), place(from), symbols_);
}

std::string Speller::text(const Instruction& instruction, Blanks blanks) const {
  if (instruction.is_move()) return move(instruction.operands[0], instruction.operands[1]);
  if (instruction.kind == Kind::OpenFrame) return target_.open_frame(frame_bytes(code_, target_.frame, true));
  if (instruction.kind == Kind::CloseFrame)
    return target_.close_frame(frame_bytes(code_, target_.frame, true));
  if (instruction.may_untie)
    blanks.second_form = instruction.find(Role::UseTied)->reg != instruction.find(Role::Define)->reg;
  return fill_blanks(instruction, blanks, [this](const Operand& operand, Width width, std::string& out) {
    if (operand.in_register())
      out += target_.register_name(operand.reg, width);
    else
      out += target_.memory_operand(place(operand), symbols_);
  });
}

}  // namespace mincc::machine
