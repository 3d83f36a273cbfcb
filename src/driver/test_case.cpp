#include "driver/test_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "driver/failure.hpp"
#include "driver/toolchain.hpp"

namespace mincc::driver {
namespace {

namespace fs = std::filesystem;
using Problem = std::optional<std::string>;

Path companion(Path source, const char* extension) { return source.replace_extension(extension); }

Words words_in(const Path& path) {
  if (!exists(path)) return {};
  std::istringstream text(read_file(path));
  return {std::istream_iterator<std::string>(text), {}};
}

/// As much of the start of `text` as is worth showing in a report.
std::string excerpt(const std::string& text) {
  constexpr std::size_t max_lines = 30, max_bytes = 3000;
  std::size_t end = 0;
  for (std::size_t lines = 0; end < std::min(text.size(), max_bytes) && lines < max_lines; ++end)
    lines += text[end] == '\n';
  return end == text.size() ? text : text.substr(0, end) + "...\n";
}

/// The user's shell `command`, mended so that the files it names, as in `python3 pass.py`, are still found
/// from a case's directory.
std::string from_here(const std::string& command) {
  std::istringstream words(command);
  std::string mended;
  for (std::string word; std::getline(words, word, ' ');) {
    std::error_code missing;
    const bool is_path = word.find_first_of("./") != std::string::npos && fs::is_regular_file(word, missing);
    mended += (is_path && Path(word).is_relative() ? "\"$MINCC_TEST_START\"/" : "") + word + ' ';
  }
  return mended;
}

/// One attempt at one case. Programs run in a scratch directory, so that the files they write do not meet.
class Trial {
 public:
  Trial(const Path& source, const Options& options) : source_(source), options_(options) {
    create_directory(scratch_ / "work");
    write_file(errors_, "");
  }

  Problem run() const {
    const Outcome compiled = compile();
    if (exists(golden(".line"))) return check_refusal(compiled);
    if (compiled.status != 0 || !exists(program_))
      return "the compiler " + compiled.describe() + " and made no program\n" + excerpt(read_file(errors_));

    const std::string target = options_.target.empty() ? native_target() : options_.target;
    Command command = Toolchain(target).launcher(program_);
    command.errors = errors_;
    const Outcome outcome = run_program(std::move(command), output_);
    if (outcome.signal) return "the program " + outcome.describe() + "\n" + excerpt(read_file(errors_));
    if (!options_.test.oracle.empty()) return check_with_oracle(outcome);
    if (options_.test.update) record(output_, outcome);
    return check_with_golden_files(outcome);
  }

 private:
  Path golden(const char* extension) const { return companion(source_, extension); }

  Outcome compile() const {
    const TestOptions& test = options_.test;
    Words words = test.compile_flags;
    if (const auto option = std::ranges::find(words, "--pipe-through"); option != words.end())
      option[1] = from_here(option[1]);
    std::ranges::copy(words_in(golden(".flags")), std::back_inserter(words));
    const std::string name = source_.filename();
    words.insert(words.end(), {name.starts_with('-') ? "./" + name : name, "-o", program_});
    if (test.compiler.empty())
      words.insert(words.begin(), own_executable());
    else
      words = shell_words(from_here(test.compiler), words);
    return execute({words, "/dev/null", errors_, errors_, source_.parent_path(), test.seconds});
  }

  Outcome run_program(Command command, const Path& output) const {
    command.input = exists(golden(".in")) ? golden(".in") : "/dev/null";
    command.output = output;
    command.directory = scratch_ / "work";
    command.seconds = options_.test.seconds;
    return execute(command);
  }

  Problem check_refusal(const Outcome& compiled) const {
    const std::string messages = read_file(errors_);
    if (compiled.status == 0) return "the compiler accepted a program that has an error\n";
    if (compiled.signal) return "the compiler " + compiled.describe() + "\n" + excerpt(messages);
    if (!options_.test.compiler.empty())
      return std::nullopt;  // another compiler words its errors its own way

    const std::string place = fmt::format("{}:{}:", source_.filename().string(), number_in(".line"));
    const std::size_t error = messages.find(" error: ");
    if (compiled.status != 1 || error == std::string::npos ||
        messages.compare(messages.rfind('\n', error) + 1, place.size(), place) != 0)
      return "the first error should be at " + place + "\n" + excerpt(messages);
    return check_messages();
  }

  Problem check_with_oracle(const Outcome& outcome) const {
    const Path expected = scratch_ / "expected";
    const Words words = shell_words(from_here(options_.test.oracle), {absolute(source_)});
    const Outcome oracle = run_program({.words = words, .errors = scratch_ / "oracle"}, expected);
    if (oracle.signal || oracle.status == 126 || oracle.status == 127)
      return "the oracle " + oracle.describe() + "\n" + excerpt(read_file(scratch_ / "oracle"));
    if (options_.test.update) record(expected, oracle);
    return check(outcome, expected, oracle.status);
  }

  Problem check_with_golden_files(const Outcome& outcome) const {
    if (!exists(golden(".out"))) return golden(".out").string() + " is missing; --update writes it\n";
    if (Problem problem = check(outcome, golden(".out"), number_in(".status"))) return problem;
    return check_messages();
  }

  Problem check(const Outcome& outcome, const Path& expected, int status) const {
    const Problem output = difference("the output", expected, output_);
    if (outcome.status == status) return output;
    return fmt::format("the program {}, not {}\n{}{}", outcome.describe(), status,
                       excerpt(read_file(errors_)), output.value_or(""));
  }

  Problem check_messages() const {
    if (!exists(golden(".err")) || !options_.test.compiler.empty()) return std::nullopt;
    if (options_.test.update) write_output(golden(".err"), read_file(errors_));
    return difference("standard error", golden(".err"), errors_);
  }

  Problem difference(const std::string& what, const Path& expected, const Path& actual) const {
    if (read_file(expected) == read_file(actual)) return std::nullopt;
    execute({.words = {"diff", "-au", "--label=expected", "--label=actual", absolute(expected), actual},
             .output = scratch_ / "difference",
             .seconds = options_.test.seconds,
             .package = "diffutils"});
    return what + " differs\n" + excerpt(read_file(scratch_ / "difference"));
  }

  void record(const Path& output, const Outcome& outcome) const {
    write_output(golden(".out"), read_file(output));
    if (outcome.status == 0)
      fs::remove(golden(".status"));
    else
      write_output(golden(".status"), fmt::format("{}\n", outcome.status));
  }

  /// The number in a golden file, or 0 if there is no such file.
  int number_in(const char* extension) const {
    int number = 0;
    if (exists(golden(extension)) && !(std::istringstream(read_file(golden(extension))) >> number))
      fail(golden(extension).string() + " should hold a number");
    return number;
  }

  const Path& source_;
  const Options& options_;
  const TemporaryDirectory scratch_;
  const Path program_ = scratch_ / "program", output_ = scratch_ / "output", errors_ = scratch_ / "errors";
};

bool is_program(const Path& path) { return path.extension() == ".ml" || path.extension() == ".ir"; }

}  // namespace

std::vector<Path> find_cases(const Words& places) {
  std::set<Path> programs, parts;
  for (const Path place : places) {
    if (!exists(place)) fail_to("read", place, ENOENT);
    if (!is_directory(place)) {
      programs.insert(place.lexically_normal());
      continue;
    }
    for (const Path& path : fs::recursive_directory_iterator(place))
      if (is_program(path) && is_regular_file(path)) programs.insert(path.lexically_normal());
  }
  // A file that another case's flags name is a part of that case.
  for (const Path& program : programs)
    for (const std::string& word : words_in(companion(program, ".flags")))
      parts.insert((program.parent_path() / word).lexically_normal());
  std::vector<Path> cases;
  std::ranges::set_difference(programs, parts, std::back_inserter(cases));
  return cases;
}

std::optional<std::string> try_case(const Path& source, const Options& options) {
  setenv("MINCC_TEST_START", fs::current_path().c_str(), 1);
  try {
    return Trial(source, options).run();
  } catch (const CompileError& error) {
    std::string problem = error.diagnostic.message + "\n";
    for (const std::string& hint : error.diagnostic.hints) problem += "hint: " + hint + "\n";
    return problem;
  }
}

}  // namespace mincc::driver
