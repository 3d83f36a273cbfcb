#include "blocks/read.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "blocks/print.hpp"
#include "blocks/text/read_function.hpp"
#include "blocks/verify.hpp"

namespace mincc::blocks {
namespace {

constexpr std::int64_t longest_static_array = 1 << 22;

bool is_c_identifier(std::string_view name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, [&](char c) {
    return c == '_' || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  });
}

class ProgramReader {
 public:
  explicit ProgramReader(const SourceFile& file) : scanner_(file) {}

  Program read() {
    read_version();
    declare_symbols(scanner_);
    while (!scanner_.at_file_end()) {
      if (scanner_.accept_word("function")) {
        program_.functions.push_back(read_function(scanner_, symbols_));
      } else {
        read_declaration();
        scanner_.end_line();
      }
    }
    verify(program_);
    return std::move(program_);
  }

 private:
  void read_version() {
    scanner_.skip_empty_lines();
    if (!scanner_.accept_word("mincc") || !scanner_.accept_word("blocks"))
      scanner_.fail_expecting(fmt::format("the first line to be `mincc blocks {}`", text_version));
    const Location start = scanner_.here();
    if (scanner_.expect_number("a version", INT32_MAX) != text_version)
      throw CompileError(scanner_.since(start),
                         fmt::format("this mincc reads only version {}", text_version));
    scanner_.end_line();
  }

  void declare_symbols(Scanner ahead) {
    for (; !ahead.at_file_end(); ahead.skip_line()) {
      const std::string kind = ahead.word().value_or(Scanner::Word()).text;
      const bool declares =
          kind == "function" || kind == "foreign" || kind == "string" || kind == "tuple" || kind == "array";
      if (!declares || !ahead.accept("@")) continue;
      const Scanner::Word name = ahead.expect_name("the name of a symbol");
      const ir::SymbolId symbol = program_.symbols.add({Name(name.text)});
      symbols_.declare(name, symbol);
      if (kind == "function") functions_.insert(symbol);
    }
  }

  void read_declaration() {
    if (scanner_.accept_word("main")) return read_entry(program_.main);
    if (scanner_.accept_word("uncaught")) return read_entry(program_.uncaught);
    if (scanner_.accept_word("foreign")) return read_foreign(next_symbol());
    if (scanner_.accept_word("tuple")) return read_tuple(next_symbol());
    if (scanner_.accept_word("array")) return read_array(next_symbol());
    if (!scanner_.accept_word("string"))
      scanner_.fail_expecting("a label, or one of: function, foreign, string, tuple, array, main, uncaught");
    ir::Symbol& symbol = next_symbol();
    symbol.contents = ir::StaticString{scanner_.expect_string()};
  }

  ir::Symbol& next_symbol() { return program_.symbols[symbols_.read(scanner_)]; }

  void read_entry(ir::SymbolId& entry_point) {
    const Location start = scanner_.here();
    const bool is_repeated = bool(entry_point);
    entry_point = symbols_.read(scanner_);
    if (is_repeated) throw CompileError(scanner_.since(start), "this entry is given twice");
    if (!functions_.contains(entry_point))
      throw CompileError(scanner_.since(start), "an entry must be a function");
  }

  void read_foreign(ir::Symbol& symbol) {
    const Location start = scanner_.here();
    const std::string name = scanner_.expect_string();
    if (!is_c_identifier(name))
      throw CompileError(scanner_.since(start), "this is not the name of a C function");
    symbol = {Name(name), ir::Foreign{}};
  }

  void read_tuple(ir::Symbol& symbol) {
    ir::StaticTuple tuple{read_attributes(scanner_, {"tag", "mutable", "open"}).shape};
    const Location start = scanner_.here();
    read_parenthesised(scanner_, [&] {
      const auto field = symbols_.read_constant(scanner_);
      if (!field) scanner_.fail_expecting("a constant");
      tuple.fields.push_back(*field);
    });
    if (!std::ranges::is_partitioned(tuple.fields,
                                     [](ir::Constant field) { return field.type == ir::Type::Ptr; }))
      throw CompileError(scanner_.since(start), "the Ptr fields must come first");
    symbol.contents = std::move(tuple);
  }

  void read_array(ir::Symbol& symbol) {
    const Location start = scanner_.here();
    const ir::Shape shape = read_attributes(scanner_, {"tag", "mutable", "open", "bytes", "pointers"}).shape;
    if (!is_valid_array_shape(shape))
      throw CompileError(scanner_.since(start),
                         "an element is 0, 1 or a multiple of 8 bytes, with room for its pointers");
    symbol.contents = ir::StaticArray{shape, scanner_.expect_number("a length", longest_static_array)};
  }

  Scanner scanner_;
  SymbolScope symbols_;
  IdSet<ir::SymbolId> functions_;
  Program program_;
};

}  // namespace

Program read_fragment(const SourceFile& file) { return ProgramReader(file).read(); }

Program read(const SourceFile& file) {
  Program program = read_fragment(file);
  if (!program.main)
    throw CompileError({file.start, file.start + 1},
                       "the program needs a line `main @NAME` to say where it starts");
  return program;
}

}  // namespace mincc::blocks
