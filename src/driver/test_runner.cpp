#include "driver/test_runner.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "driver/failure.hpp"
#include "driver/inputs.hpp"
#include "driver/process.hpp"
#include "driver/test_case.hpp"

namespace mincc::driver {
namespace {

struct Result {
  std::string name;
  std::optional<std::string> problem;
  double seconds = 0;
};

/// Text as XML. A program may print any bytes, and XML cannot hold them all, so odd ones become `\xNN`.
std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const unsigned char byte : text) {
    if (byte == '<' || byte == '>' || byte == '&' || byte == '"')
      escaped += fmt::format("&#{};", int{byte});
    else if (byte == '\n' || byte == '\t' || (byte >= ' ' && byte <= '~'))
      escaped += static_cast<char>(byte);
    else
      escaped += fmt::format("\\x{:02x}", int{byte});
  }
  return escaped;
}

std::string junit_report(const std::vector<Result>& results, std::size_t failures) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"mincc\" tests=\"{}\" failures=\"{}\">\n",
      results.size(), failures);
  for (const auto& [name, problem, seconds] : results) {
    xml += fmt::format(R"(  <testcase classname="mincc" name="{}" time="{:.3f}">)", xml_text(name), seconds);
    if (problem)
      xml += fmt::format("<failure message=\"{}\">{}</failure>",
                         xml_text(problem->substr(0, problem->find('\n'))), xml_text(*problem));
    xml += "</testcase>\n";
  }
  return xml + "</testsuite>\n";
}

/// Rewrites the last line of a terminal. A file or a pipe gets nothing.
void show_progress(const std::string& line) {
  if (isatty(STDERR_FILENO)) fmt::print(stderr, "\r\033[K{}", line);
}

}  // namespace

int run_tests(const Options& options) {
  const std::vector<Path> cases = find_cases(options.inputs);
  if (cases.empty()) fail("found no cases", {"a case is a file NAME.ml, with its output in NAME.out"});

  check_output(options.test.junit, options.inputs);

  const TemporaryDirectory reports;
  const auto report_of = [&](std::size_t index) { return reports / std::to_string(index); };
  const auto work = [&](std::size_t index) {
    if (const auto problem = try_case(cases[index], options)) write_file(report_of(index), *problem);
    return 0;
  };

  std::vector<Result> results(cases.size());
  std::size_t finished = 0, failures = 0;
  const auto done = [&](std::size_t index, const Outcome& outcome) {
    Result& result = results[index] = {.name = cases[index], .seconds = outcome.cpu_seconds};
    if (outcome.status != 0) result.problem = "the test runner " + outcome.describe() + "\n";
    if (exists(report_of(index))) result.problem = read_file(report_of(index));
    if (result.problem) {
      ++failures;
      show_progress("");
      write_output("-", fmt::format("FAIL {}: {}\n", result.name, *result.problem));
    }
    show_progress(fmt::format("[{}/{}] {} failed", ++finished, cases.size(), failures));
  };
  const unsigned processors = std::max(1U, std::thread::hardware_concurrency());
  run_in_parallel(cases.size(), options.test.jobs ? options.test.jobs : processors, work, done);

  show_progress("");
  write_output("-", fmt::format("{} passed, {} failed\n", cases.size() - failures, failures));
  if (!options.test.junit.empty()) write_output(options.test.junit, junit_report(results, failures));
  return failures == 0 ? 0 : 1;
}

}  // namespace mincc::driver
