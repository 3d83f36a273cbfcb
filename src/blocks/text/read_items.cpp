#include "blocks/text/read_items.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mincc::blocks {

Attributes read_attributes(Scanner& scanner, std::initializer_list<std::string_view> allowed) {
  constexpr std::int64_t greatest_tag = 0x7fff, greatest_class = 1 << 24;
  Attributes found;
  if (!scanner.accept("{")) return found;
  read_list(scanner, [&] {
    const std::string name = scanner.peek_word();
    if (std::ranges::count(allowed, name) == 0)
      scanner.fail_expecting(fmt::format("`{}`", fmt::join(allowed, "` or `")));
    scanner.word();
    if (name == "tag") found.shape.tag = scanner.expect_number("a tag", greatest_tag);
    if (name == "mutable") found.shape.mutability = ir::Mutability::Mutable;
    if (name == "open") found.shape.mutability = ir::Mutability::Open;
    if (name == "bytes") found.shape.element_bytes = scanner.expect_number("a size", UINT8_MAX);
    if (name == "pointers") found.shape.element_pointers = scanner.expect_number("a count", UINT8_MAX);
    if (name == "class") found.alias = ir::AliasClass(scanner.expect_number("a class", greatest_class));
    if (name == "pure") found.is_pure = true;
    if (name == "length") found.is_length = true;
  });
  scanner.expect("}");
  return found;
}

void SymbolScope::declare(const Scanner::Word& name, ir::SymbolId symbol) {
  if (!symbols_.emplace(name.text, symbol).second)
    throw CompileError(name.location, fmt::format("`@{}` is defined twice", name.text));
}

ir::SymbolId SymbolScope::read(Scanner& scanner) const {
  scanner.expect("@");
  const Scanner::Word name = scanner.expect_name("the name of a symbol");
  const auto found = symbols_.find(name.text);
  if (found == symbols_.end())
    throw CompileError(name.location, fmt::format("there is no symbol `@{}`", name.text));
  return found->second;
}

std::optional<ir::Constant> SymbolScope::read_constant(Scanner& scanner) const {
  return scanner.at("@") ? ir::Constant::address(read(scanner)) : scanner.literal();
}

}  // namespace mincc::blocks
