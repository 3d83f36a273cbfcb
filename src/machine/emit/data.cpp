#include "machine/emit/data.hpp"

#include "machine/object_header.hpp"
#include "support/match.hpp"

namespace mincc::machine {
namespace {

class DataWriter {
 public:
  DataWriter(Writer& writer, const SymbolTable& names) : writer_(writer), names_(names) {}

  void write(const std::string& name, const ir::StaticTuple& tuple) {
    const auto pointers = std::ranges::count(tuple.fields, ir::Type::Ptr, &ir::Constant::type);
    begin_object(name, tuple_header(tuple.shape.tag, std::ssize(tuple.fields), pointers));
    std::string words;
    for (ir::Constant field : tuple.fields) {
      if (field.type == ir::Type::Int) field.bits *= 2;
      words += (words.empty() ? "" : ", ") + names_.expression(field);
    }
    if (!words.empty()) writer_.directive(".8byte {}", words);
    if (pointers > 0 && tuple.shape.mutability != ir::Mutability::Immutable) roots_.push_back(name);
  }

  void write(const std::string& name, const ir::StaticArray& array) {
    begin_array(name, array.shape, array.length);
    const std::int64_t bytes = (array_words(array.shape, array.length) - 1) * ir::word_bytes;
    if (bytes > 0) writer_.directive(".zero {}", bytes);
    if (array.shape.element_pointers > 0) roots_.push_back(name);
  }

  void write(const std::string& name, const ir::StaticString& string) {
    begin_array(name, {.element_bytes = 1}, std::ssize(string.bytes));
    writer_.directive(".asciz {}", quoted(string.bytes));
    writer_.directive(".p2align 3");
  }

  std::size_t write_roots() {
    writer_.label(".Lroots");
    for (const std::string& root : roots_) writer_.directive(".8byte {}", root);
    return roots_.size();
  }

 private:
  void begin_object(const std::string& name, std::int64_t header) {
    writer_.directive(".8byte {:#x}", header);
    writer_.label(name);
  }
  void begin_array(const std::string& name, const ir::Shape& shape, std::int64_t length) {
    begin_object(name, array_header(shape, length));
    writer_.directive(".8byte {}", 2 * length);
  }

  Writer& writer_;
  const SymbolTable& names_;
  std::vector<std::string> roots_;
};

}  // namespace

std::size_t write_data(Writer& writer, const ir::Symbols& symbols, const IdSet<ir::SymbolId>& used,
                       const SymbolTable& names) {
  DataWriter data(writer, names);
  writer.code(".data; .p2align 3");
  for (const ir::SymbolId symbol : symbols.ids()) {
    if (!used.contains(symbol)) continue;
    const std::string& name = names.name(symbol);
    match(
        symbols[symbol].contents, [](const ir::Code&) {}, [](const ir::Foreign&) {},
        [&](const ir::StaticTuple& tuple) { data.write(name, tuple); },
        [&](const ir::StaticArray& array) { data.write(name, array); },
        [&](const ir::StaticString& string) { data.write(name, string); });
  }
  return data.write_roots();
}

}  // namespace mincc::machine
