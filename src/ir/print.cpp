#include "ir/print.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "support/match.hpp"

namespace mincc::ir {
namespace {

template <class Range, class Show>
std::string comma_separated(const Range& items, Show show) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + show(item);
  return text;
}

std::string float_text(double x) {
  if (std::isnan(x)) return fmt::format("nan({:#x})", std::bit_cast<std::uint64_t>(x));
  const std::string digits = fmt::format("{}", x);
  return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
}

/// ` {tag 1, mutable}`, or nothing.
std::string attributes(const Shape& shape, AliasClass alias = immutable) {
  std::vector<std::string> parts;
  const auto add = [&](std::string_view name, std::uint32_t number) {
    if (number != 0) parts.push_back(fmt::format("{} {}", name, number));
  };
  add("tag", shape.tag);
  if (shape.mutability == Mutability::Mutable) parts.emplace_back("mutable");
  if (shape.mutability == Mutability::Open) parts.emplace_back("open");
  add("bytes", shape.element_bytes);
  add("pointers", shape.element_pointers);
  add("class", alias.index);
  return parts.empty() ? "" : fmt::format(" {{{}}}", fmt::join(parts, ", "));
}

}  // namespace

std::string UniqueNames::fresh(std::string_view name, std::string_view fallback) {
  std::string stem;
  for (const unsigned char letter : name) {
    if (std::isalpha(letter) || letter == '_' || (!stem.empty() && (std::isdigit(letter) || letter == '.')))
      stem += static_cast<char>(letter);
  }
  while (stem.ends_with('.')) stem.pop_back();
  if (stem.empty()) stem = fallback;
  std::string unique = stem;
  int& uses = uses_[stem];
  // A name may itself end in a number, as those of a program that was read back do.
  for (bool is_free = uses++ == 0; !is_free; uses += !is_free) {
    unique = fmt::format("{}.{}", stem, uses);
    is_free = uses_.try_emplace(unique, 1).second;
  }
  return unique;
}

SymbolNames name_symbols(const Symbols& symbols) {
  UniqueNames unique;
  SymbolNames names;
  for (const Symbol& symbol : symbols)
    names.add(unique.fresh(symbol.name.text(), boost::get<Code>(&symbol.contents) ? "fun" : "data"));
  return names;
}

std::string constant_text(const Constant& constant, const SymbolNames& names) {
  switch (constant.type) {
    case Type::Int: return std::to_string(constant.bits);
    case Type::Word: return std::to_string(constant.bits) + "L";
    case Type::Float: return float_text(constant.as_real());
    case Type::Ptr: return constant.symbol ? "@" + names[constant.symbol] : "null";
  }
  return {};
}

std::string string_text(std::string_view bytes) {
  std::string text = "\"";
  for (const char byte : bytes) {
    if (byte == '"' || byte == '\\')
      text += {'\\', byte};
    else if (byte == '\n')
      text += "\\n";
    else if (byte == '\t')
      text += "\\t";
    else if (byte >= ' ' && byte <= '~')
      text += byte;
    else
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
  return text + '"';
}

std::string symbol_text(SymbolId symbol, const Symbols& symbols, const SymbolNames& names) {
  const std::string& name = names[symbol];
  return match(
      symbols[symbol].contents, [](const Code&) { return std::string(); },
      [&](const Foreign&) {
        return fmt::format("foreign @{} {}", name, string_text(symbols[symbol].name.text()));
      },
      [&](const StaticTuple& tuple) {
        const auto show = [&](const Constant& field) { return constant_text(field, names); };
        return fmt::format("tuple @{}{} ({})", name, attributes(tuple.shape),
                           comma_separated(tuple.fields, show));
      },
      [&](const StaticArray& array) {
        return fmt::format("array @{}{} {}", name, attributes(array.shape), array.length);
      },
      [&](const StaticString& string) {
        return fmt::format("string @{} {}", name, string_text(string.bytes));
      });
}

std::string Printer::value(ValueId value) {
  if (const auto constant = values_.as_constant(value)) return constant_text(*constant, symbols_);
  std::string& name = names_[value];
  if (name.empty()) {
    std::string source = values_.name(value).string();
    for (char& letter : source) {
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
      if (std::isalpha(static_cast<unsigned char>(letter)) || letter == '_') break;
    }
    name = unique_.fresh(source, "t");
  }
  return name;
}

std::string Printer::values(const Values& values) {
  return comma_separated(values, [&](ValueId each) { return value(each); });
}

std::string Printer::bindings(const Values& variables) {
  return comma_separated(variables, [&](ValueId variable) {
    return fmt::format("{}: {}", value(variable), type_name(values_.type(variable)));
  });
}

std::string Printer::comparison(Condition condition, ValueId left, ValueId right) {
  return fmt::format("{} {}", condition_name(condition), values({left, right}));
}

std::string Printer::instruction(const Instruction& instruction) {
  const std::string results = instruction.results.empty() ? "" : bindings(instruction.results) + " = ";
  return results + operation(instruction);
}

std::string Printer::operation(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const Values& operands = instruction.operands;
  std::string text(opcode_name(opcode));
  if (has_address(opcode)) return text + " " + address(instruction);
  if (is_call(opcode)) {
    if (opcode == Opcode::ApplyC && instruction.access.alias == immutable) text += " {pure}";
    if (opcode == Opcode::ApplyCls) text += attributes({}, instruction.access.alias);
    text += " " + value(operands.front());
    return text + "(" + values(Values(operands.begin() + 1, operands.end())) + ")";
  }
  if (has_condition(opcode)) text += fmt::format(" {}", condition_name(instruction.condition));
  if (has_shape(opcode)) text += attributes(instruction.shape, instruction.access.alias);
  return operands.empty() ? text : text + " " + values(operands);
}

std::string Printer::address(const Instruction& instruction) {
  const Access& access = instruction.access;
  auto operand = instruction.operands.begin();
  std::string text = instruction.results.empty() ? value(*operand++) + ", [" : "[";
  text += value(*operand++);
  if (access.scale != 0) text += fmt::format(" + {}*{}", value(*operand), access.scale);
  if (access.offset != 0)
    text += fmt::format(" {} {}", access.offset < 0 ? '-' : '+', std::abs(std::int64_t{access.offset}));
  return text + "]" + (access.is_length ? " {length}" : attributes({}, access.alias));
}

}  // namespace mincc::ir
