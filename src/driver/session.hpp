// One compilation: its options and sources, and everything that watches it without changing its result.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "driver/options.hpp"
#include "inspect/recording.hpp"
#include "support/diagnostic.hpp"
#include "support/listing.hpp"
#include "support/remark.hpp"

namespace mincc::driver {

/// Ends a compilation whose errors have all been printed.
struct Refused {};

class Session {
 public:
  /// Prints the program as it now stands. It is called only if somebody wants to look.
  using Printer = std::function<Listing()>;

  explicit Session(Options given) : options(std::move(given)) {}

  const Options options;
  Sources sources;
  /// If set, it is given everything that there is to see, for the explorer.
  std::optional<inspect::Recording> recording;

  /// Runs one step of the compiler, and adds its time to the step's total.
  template <class Step>
  decltype(auto) timed(std::string_view name, Step step) {
    const Stopwatch stopwatch{*this, name};
    return step();
  }

  /// Says that `stage` is complete. Returns whether it is the one that --emit asked for, and so the last.
  bool reached(std::string_view stage, const Printer& print);
  void after_pass(std::string_view stage, std::string_view pass, const Printer& print);
  /// The text of the stage that --emit asked for, if it was reached.
  const std::optional<std::string>& emitted() const { return emitted_; }

  /// Where passes put their remarks, or null if nobody asked.
  Remarks* remarks() { return options.remarks || recording ? &remarks_ : nullptr; }
  /// The remarks on the user's code, in the order of the source, each once.
  Remarks sorted_remarks() const;

  void report(const Diagnostic& diagnostic) const;
  /// Reports each one, then throws Refused if any is an error.
  void report_all(const std::vector<Diagnostic>& diagnostics) const;
  /// Prints what --remarks and --time-passes asked for.
  void print_summaries() const;

 private:
  using Milliseconds = double;
  struct Stopwatch {
    Session& session;
    std::string_view name;
    Milliseconds start = session.processor_time();
    ~Stopwatch() { session.add_time(name, session.processor_time() - start); }
  };
  /// Of this process and the tools that it has run, if --time-passes wants to know.
  Milliseconds processor_time() const;
  void add_time(std::string_view name, Milliseconds time);
  void print_times() const;

  std::optional<std::string> emitted_;
  Remarks remarks_;
  std::vector<std::pair<std::string, Milliseconds>> times_;
};

}  // namespace mincc::driver
