#include "driver/blocks_text.hpp"

#include "blocks/print.hpp"
#include "blocks/read.hpp"
#include "driver/failure.hpp"
#include "driver/process.hpp"
#include "inspect/graphs.hpp"

namespace mincc::driver {
namespace {

blocks::Program read_verified(Session& session, std::string name, std::string text) {
  return blocks::read(session.sources.add(std::move(name), std::move(text)));
}

}  // namespace

blocks::Program read_blocks(Session& session, const std::string& path) {
  return session.timed("read-blocks", [&] { return read_verified(session, path, read_file(path)); });
}

blocks::Program pipe_through(Session& session, const blocks::Program& program) {
  const std::string& script = session.options.pipe_through;
  std::string text = session.timed("pipe-through", [&] {
    return filter({.words = shell_words(script)}, blocks::print(program).text, "`" + script + "`");
  });
  blocks::Program result = read_verified(session, "(output of --pipe-through)", std::move(text));
  session.after_pass("blocks", "pipe-through", [&] { return blocks::print(result); });
  return result;
}

bool reached_blocks(Session& session, const blocks::Program& program) {
  if (session.options.emit == "cfg")
    return session.reached("cfg", [&] { return inspect::control_flow_graphs(program); });
  return session.reached("blocks", [&] { return blocks::print(program); });
}

}  // namespace mincc::driver
