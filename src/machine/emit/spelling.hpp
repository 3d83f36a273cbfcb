// Turns an instruction's text, in the notation of target.hpp, into assembly.
#pragma once

#include <functional>

#include "machine/target.hpp"

namespace mincc::machine {

/// What stands for each part of the notation.
struct Blanks {
  bool second_form = false;  ///< y of `<x|y>`
  std::string_view target, table, aside, back;
};

using OperandText = std::function<void(const Operand&, Width, std::string& out)>;

/// Lines stay separated by `;`, and the marks `@aside:` and `@site:` stay as they are.
std::string fill_blanks(const Instruction& instruction, const Blanks& blanks,
                        const OperandText& operand_text);

/// Spells the instructions of allocated code.
class Speller {
 public:
  Speller(const Code& code, const Target& target, SymbolTable& symbols)
      : code_(code), target_(target), symbols_(symbols) {}

  std::string text(const Instruction& instruction, Blanks blanks) const;
  std::string move(const Operand& to, const Operand& from) const;

 private:
  Place place(const Operand& operand) const;

  const Code& code_;
  const Target& target_;
  SymbolTable& symbols_;
};

/// Calls `visit` on each line of a text in which `;` separates them.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(';'), text.size());
    const std::size_t start = text.find_first_not_of(' ');
    if (start < end) visit(text.substr(start, end - start));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

}  // namespace mincc::machine
