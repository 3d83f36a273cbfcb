#include "driver/back_end.hpp"

#include "driver/failure.hpp"
#include "inspect/graphs.hpp"
#include "machine/compile.hpp"
#include "target/targets.hpp"

namespace mincc::driver {
namespace {

using Views = std::vector<machine::FunctionView>;

void show_allocation(Session& session, const Views& views) {
  const auto show = [&](std::string_view stage, auto print_function) {
    session.reached(stage, [&] {
      Listing listing;
      for (const machine::FunctionView& view : views) print_function(view, listing);
      return listing;
    });
  };
  show("liveness", machine::print_liveness);
  show("regalloc", machine::print_allocation);
  if (session.options.emit == "interference")
    session.reached("interference", [&] { return inspect::interference_graphs(views); });
}

}  // namespace

std::string generate_code(Session& session, blocks::Program program) {
  const Options& options = session.options;
  const auto target = target::make_target(options.target);
  if (!target) fail("mincc cannot write code for " + options.target, {"choose another with --target"});

  Views views;
  machine::Options settings{.registers = options.registers,
                            .verify = options.verify,
                            .debug = options.debug,
                            .profile = options.profile};
  if (session.recording || (!options.emit.empty() && options.emit != "asm"))
    settings.observer = [&](machine::FunctionView view) { views.push_back(std::move(view)); };
  Listing assembly = machine::compile(std::move(program), *target, session.sources, settings);

  show_allocation(session, views);
  if (session.recording) session.recording->functions = std::move(views);
  session.reached("asm", [&] { return assembly; });
  return std::move(assembly.text);
}

}  // namespace mincc::driver
