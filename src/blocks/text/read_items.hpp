// The small parts of the text form that both symbols and instructions are made of.
#pragma once

#include <unordered_map>

#include "blocks/text/scanner.hpp"
#include "ir/symbol.hpp"
#include "support/diagnostic.hpp"

namespace mincc::blocks {

/// One or more items with commas between them.
template <class Read>
void read_list(Scanner& scanner, Read read_item) {
  do read_item();
  while (scanner.accept(","));
}

/// Any number of items in parentheses.
template <class Read>
void read_parenthesised(Scanner& scanner, Read read_item) {
  scanner.expect("(");
  if (!scanner.at(")")) read_list(scanner, read_item);
  scanner.expect(")");
}

/// Names that may be used before they are defined.
template <class Key>
class Scope {
 public:
  /// The key for `word`, which `make` gives if the name is new.
  template <class Make>
  Key use(const Scanner::Word& word, Make make) {
    return find(word, make).key;
  }
  template <class Make>
  Key define(const Scanner::Word& word, Make make) {
    Entry& entry = find(word, make);
    if (entry.is_defined) throw CompileError(word.location, "`" + word.text + "` is defined twice");
    entry.is_defined = true;
    return entry.key;
  }
  void require_all_defined(const std::string& kind) const {
    for (const Entry& entry : entries_)
      if (!entry.is_defined)
        throw CompileError(entry.first.location, "there is no " + kind + " `" + entry.first.text + "`");
  }

 private:
  struct Entry {
    Scanner::Word first;
    Key key;
    bool is_defined = false;
  };
  template <class Make>
  Entry& find(const Scanner::Word& word, Make make) {
    const auto [place, is_new] = positions_.try_emplace(word.text, entries_.size());
    if (is_new) entries_.push_back({word, make()});
    return entries_[place->second];
  }

  std::vector<Entry> entries_;
  std::unordered_map<std::string, std::size_t> positions_;
};

struct Attributes {
  ir::Shape shape;
  ir::AliasClass alias = ir::immutable;
  bool is_pure = false, is_length = false;
};

/// `{tag 1, mutable}`, or nothing. `allowed` lists the attributes that make sense here.
Attributes read_attributes(Scanner& scanner, std::initializer_list<std::string_view> allowed);

/// The symbols of the file. They are declared in a first sweep, so that they keep the order of the text.
class SymbolScope {
 public:
  void declare(const Scanner::Word& name, ir::SymbolId symbol);
  /// `@name`
  ir::SymbolId read(Scanner& scanner) const;
  /// A literal or `@name`, if one comes next.
  std::optional<ir::Constant> read_constant(Scanner& scanner) const;

 private:
  std::unordered_map<std::string, ir::SymbolId> symbols_;
};

}  // namespace mincc::blocks
