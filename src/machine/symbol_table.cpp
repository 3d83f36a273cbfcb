#include "machine/symbol_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/variant/get.hpp>
#include <cctype>

#include "support/diagnostic.hpp"

namespace mincc::machine {

SymbolTable::SymbolTable(const ir::Symbols& symbols) : names_(symbols.size()) {
  constexpr std::size_t longest_name = 80;
  ir::UniqueNames unique;
  const auto mangle = [&](ir::SymbolId symbol, std::string_view fallback) {
    names_[symbol] = "ml." + unique.fresh(symbols[symbol].name.text().substr(0, longest_name), fallback);
  };
  // Functions choose first, so that a function keeps its name when its closure has the same one.
  for (const ir::SymbolId symbol : symbols.ids())
    if (boost::get<ir::Code>(&symbols[symbol].contents)) mangle(symbol, "fun");
  for (const ir::SymbolId symbol : symbols.ids()) {
    const Name name = symbols[symbol].name;
    if (!boost::get<ir::Foreign>(&symbols[symbol].contents)) {
      if (names_[symbol].empty()) mangle(symbol, "data");
    } else if (is_c_identifier(name.text())) {
      names_[symbol] = name.string();
    } else {
      throw CompileError({}, fmt::format("{} is not the name of a C function", ir::string_text(name.text())));
    }
  }
}

std::string SymbolTable::expression(const ir::Constant& constant) const {
  if (!constant.symbol) return std::to_string(constant.bits);
  const std::string& base = name(constant.symbol);
  return constant.bits == 0 ? base : fmt::format("{}{:+}", base, constant.bits);
}

std::string SymbolTable::literal(const ir::Constant& constant) {
  const auto [entry, is_new] = literal_indexes_.try_emplace(expression(constant), literals_.size());
  if (is_new) literals_.push_back(entry->first);
  return literal_label(entry->second);
}

std::string SymbolTable::literal_label(std::size_t index) { return fmt::format(".Lliteral{}", index); }

bool is_c_identifier(std::string_view name) {
  const auto is_letter = [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; };
  return !name.empty() && !std::isdigit(static_cast<unsigned char>(name.front())) &&
         std::ranges::all_of(name, is_letter);
}

}  // namespace mincc::machine
