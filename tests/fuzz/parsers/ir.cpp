// libFuzzer's way into the reader and verifier of blocks. What they accept must print as text that reads
// back.
#include "blocks/print.hpp"
#include "blocks/read.hpp"
#include "input.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mincc;
  return try_input("input.ir", data, size, [](const SourceFile& file) {
    const std::string printed = blocks::print(blocks::read_fragment(file)).text;
    Sources sources;
    try {
      blocks::read_fragment(sources.add("printed.ir", printed));
    } catch (const CompileError& error) {
      impossible(render(error.diagnostic, sources).c_str());
    }
  });
}
