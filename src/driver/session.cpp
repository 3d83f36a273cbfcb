#include "driver/session.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "driver/failure.hpp"
#include "driver/process.hpp"
#include "inspect/listing_parts.hpp"
#include "support/render.hpp"

namespace mincc::driver {
namespace {

Colour terminal_colour() {
  const char* const terminal = std::getenv("TERM");
  const bool is_dumb = !terminal || std::string_view(terminal) == "dumb";
  return isatty(STDERR_FILENO) && !is_dumb && !std::getenv("NO_COLOR") ? Colour::On : Colour::Off;
}

/// If standard error is closed or full there is nobody left to tell, so this cannot fail.
void print_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

/// The sections of `listing` about the function `name` and its copies, such as `name.2`; all, for no name.
std::string text_about(const std::string& name, Listing listing) {
  if (name.empty()) return std::move(listing.text);
  std::string text;
  for (const inspect::ListingPart& part : inspect::parts_of(listing))
    if (part.title.starts_with(name) && (part.title == name || std::strchr("./", part.title[name.size()])))
      text += part.text;
  return text;
}

}  // namespace

bool Session::reached(std::string_view stage, const Printer& print) {
  if (recording && (!recording->has_stage(stage) || !recording->wants_passes()))
    recording->add(stage, "", print());
  if (options.emit != stage) return false;
  emitted_ = text_about(options.only, print());
  if (emitted_->empty() && !options.only.empty())
    fail(fmt::format("there is no function `{}` in this stage", options.only),
         {"it may have been inlined, which -O0 or [@inline never] prevents"});
  return true;
}

void Session::after_pass(std::string_view stage, std::string_view pass, const Printer& print) {
  if (recording && recording->wants_passes()) recording->add(stage, pass, print());
  if (std::ranges::count(options.dump_after, pass) || std::ranges::count(options.dump_after, "all"))
    print_error(fmt::format("--- after {} ---\n{}", pass, text_about(options.only, print())));
}

Remarks Session::sorted_remarks() const {
  Remarks sorted = remarks_;
  std::erase_if(sorted, [&](const Remark& remark) {
    return !remark.location || sources.file(remark.location).is_library;
  });
  const auto key = [](const Remark& remark) { return std::tie(remark.location.begin, remark.message); };
  std::ranges::stable_sort(sorted, {}, key);
  const auto same = [&](const Remark& one, const Remark& other) { return key(one) == key(other); };
  sorted.erase(std::unique(sorted.begin(), sorted.end(), same), sorted.end());
  return sorted;
}

void Session::report(const Diagnostic& diagnostic) const {
  if (diagnostic.severity == Diagnostic::Severity::Warning && !options.warnings) return;
  print_error((diagnostic.location ? "" : "mincc: ") + render(diagnostic, sources, terminal_colour()));
}

void Session::report_all(const std::vector<Diagnostic>& diagnostics) const {
  for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
  if (std::ranges::count(diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity)) throw Refused{};
}

void Session::print_summaries() const {
  if (options.remarks)
    for (const auto& [location, message] : sorted_remarks()) {
      const auto [file, line, column] = sources.position(location);
      print_error(fmt::format("{}:{}:{}: remark: {}\n", file->path, line, column + 1, message));
    }
  if (options.time_passes) print_times();
}

Session::Milliseconds Session::processor_time() const {
  if (!options.time_passes) return 0;
  rusage tools{};
  getrusage(RUSAGE_CHILDREN, &tools);
  return 1000 * (double(std::clock()) / CLOCKS_PER_SEC + processor_seconds(tools));
}

void Session::add_time(std::string_view name, Milliseconds time) {
  if (!options.time_passes) return;
  const auto known = std::ranges::find_if(times_, [&](const auto& entry) { return entry.first == name; });
  if (known == times_.end())
    times_.emplace_back(name, time);
  else
    known->second += time;
}

void Session::print_times() const {
  const Milliseconds total = processor_time();
  const auto print_line = [&](std::string_view name, Milliseconds time) {
    print_error(fmt::format("{:9.2f} ms {:5.1f}%  {}\n", time, 100 * (time / total), name));
  };
  for (const auto& [name, time] : times_) print_line(name, time);
  print_line("total", total);
}

}  // namespace mincc::driver
