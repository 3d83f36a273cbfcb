// A list of passes over one representation, and which of them the command line asks for.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "driver/session.hpp"

namespace mincc::driver {

struct PassLabel {
  int level;  ///< the lowest -O level at which it runs; a pass of level 0 cannot be left out
  std::string_view name;
  std::string_view description;  ///< empty when the pass runs again
};

/// What the passes over a tree are given. Those over blocks share an `opt::Context`, which knows more.
template <class Program>
struct PlainContext {
  Program& program;
  Remarks* remarks;

  void run(void (*pass)(Program&, Remarks*)) { pass(program, remarks); }
};

template <class Context>
struct Pass : PassLabel {
  template <class Function>
  Pass(int level, std::string_view name, Function function, std::string_view description = {})
      : PassLabel{level, name, description}, run([function](Context& context) {
          if constexpr (requires { function(context.program); })
            function(context.program);
          else
            context.run(function);
        }) {}

  std::function<void(Context&)> run;
};

template <class Program, class Context = PlainContext<Program>>
struct Schedule {
  std::string_view stage;
  std::string_view origin;  ///< the step that makes this representation, unless it is one of the passes
  Listing (*print)(const Program&);
  void (*verify)(const Program&);
  std::vector<Pass<Context>> passes;

  std::vector<PassLabel> labels() const { return {passes.begin(), passes.end()}; }
};

/// The positions in `labels` of the passes to run, in the order to run them.
std::vector<std::size_t> choose_passes(const std::vector<PassLabel>& labels, const Options& options);
/// Refuses a name in --passes, --disable-pass or --dump-after that fits none of the `schedules`.
void check_pass_names(const std::vector<std::vector<PassLabel>>& schedules, const Options& options);
std::string describe_passes(std::string_view heading, const std::vector<PassLabel>& labels);

/// Under --verify, calls `verify`, and blames whatever it finds on `culprit`.
void verify_after(Session& session, std::string_view culprit, const std::function<void()>& verify);

template <class Program, class Context>
void run_passes(const Schedule<Program, Context>& schedule, Program& program, Session& session) {
  const auto inspect = [&](std::string_view step) {
    session.after_pass(schedule.stage, step, [&] { return schedule.print(program); });
    verify_after(session, step, [&] { schedule.verify(program); });
  };
  if (!schedule.origin.empty()) inspect(schedule.origin);
  Context context{program, session.remarks()};
  for (const std::size_t index : choose_passes(schedule.labels(), session.options)) {
    const Pass<Context>& pass = schedule.passes[index];
    session.timed(pass.name, [&] { pass.run(context); });
    inspect(pass.name);
  }
}

/// Runs the passes. Returns whether --emit asked for their result, which ends the compilation.
template <class Program, class Context>
bool run_stage(const Schedule<Program, Context>& schedule, Program& program, Session& session) {
  run_passes(schedule, program, session);
  return session.reached(schedule.stage, [&] { return schedule.print(program); });
}

}  // namespace mincc::driver
