#include "driver/inputs.hpp"

#include <algorithm>

#include "driver/failure.hpp"

namespace mincc::driver {

Inputs sort_inputs(const Words& paths) {
  Inputs inputs;
  for (const Path path : paths) {
    const Path kind = path.extension();
    if (kind == ".ml" || kind == ".ML") {
      inputs.sources.push_back(path);
    } else if (kind == ".mli") {
      if (const Path source = Path(path).replace_extension(".ml");
          !std::ranges::count(paths, source.string()))
        fail(path.string() + " is given without " + source.string());
    } else if (kind == ".ir") {
      if (!inputs.blocks.empty()) fail("a .ir file holds a whole program, so there can be only one");
      inputs.blocks = path;
    } else if (kind == ".s" || kind == ".c" || kind == ".o") {
      if (!exists(path)) fail_to("read", path, ENOENT);
      inputs.linked.push_back(path);
    } else {
      fail(path.string() + " is neither a command nor a .ml, .mli, .ir, .s, .c or .o file",
           {"mincc --help lists the commands; a program's own arguments go after --"});
    }
  }
  if (!inputs.blocks.empty() && !inputs.sources.empty())
    fail("a .ir file holds a whole program, so it cannot be combined with .ml files");
  return inputs;
}

void check_output(const Path& output, const Words& inputs) {
  std::error_code missing;
  for (const std::string& input : inputs)
    if (equivalent(output, input, missing)) fail("the output would overwrite the input " + input);
  const Path kind = output.extension();
  if (kind == ".ml" || kind == ".ML" || kind == ".mli" || kind == ".c")
    fail("the output " + output.string() + " has the name of a source file");
}

}  // namespace mincc::driver
