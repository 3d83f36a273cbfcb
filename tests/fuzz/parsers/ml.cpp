// libFuzzer's way into the parser of source files. An input's length picks the kind of file and the dialect.
#include "input.hpp"
#include "syntax/parse.hpp"
#include "syntax/print.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mincc;
  const auto dialect = size % 8 == 1 ? syntax::Dialect::MinCaml : syntax::Dialect::OCaml;
  return try_input(size % 8 == 0 ? "input.mli" : "input.ml", data, size,
                   [&](const SourceFile& file) { syntax::print(syntax::parse(file, dialect)); });
}
