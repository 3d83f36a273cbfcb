#include "driver/explore.hpp"

#include <algorithm>

#include "driver/embedded.hpp"
#include "driver/pipeline.hpp"
#include "driver/process.hpp"
#include "inspect/page_data.hpp"

namespace mincc::driver {
namespace {

std::string_view explorer_file(std::string_view name) {
  return std::ranges::find(explorer_files(), name, &EmbeddedFile::name)->text;
}

/// page.html, with each {{NAME}} replaced by the file of that name, and {{data}} by `data`.
std::string fill_page(std::string_view data) {
  std::string_view rest = explorer_file("page.html");
  std::string page;
  for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    const std::string_view name = rest.substr(open + 2, close - open - 2);
    page.append(rest.substr(0, open)).append(name == "data" ? data : explorer_file(name));
    rest.remove_prefix(close + 2);
  }
  return page.append(rest);
}

std::string run_graphviz(const Session& session, const std::string& graphs) {
  try {
    return filter({.words = {"dot", "-q", "-Tplain"}, .package = "graphviz"}, graphs, "dot");
  } catch (const CompileError& error) {
    session.report({.message = "the page will have no graphs: " + error.diagnostic.message,
                    .hints = error.diagnostic.hints,
                    .severity = Diagnostic::Severity::Warning});
    return "";
  }
}

}  // namespace

std::string explorer_page(Session& session, const Inputs& inputs) {
  inspect::Recording& recording = session.recording.emplace();
  recording.target = session.options.target;
  compile(session, inputs);
  recording.remarks = session.sorted_remarks();
  return fill_page(inspect::page_data(
      recording, session.sources, [&](const std::string& graphs) { return run_graphviz(session, graphs); }));
}

}  // namespace mincc::driver
