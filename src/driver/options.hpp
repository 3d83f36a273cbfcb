// What the user asked for on the command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace mincc::driver {

using Words = std::vector<std::string>;

enum class Action { Build, Run, Check, Test, Explore, CheckAllocation, ListPasses };

struct TestOptions {
  int jobs = 0;  ///< 0 for one on each processor
  double seconds = 30;
  bool update = false;
  std::string oracle;
  std::string compiler;
  std::string junit;
  Words compile_flags;  ///< the options that each case is compiled with, as they were given
};

struct Options {
  Action action = Action::Build;
  Words inputs;
  std::string output;
  std::string target;  ///< empty if none was given
  std::string emit;

  bool mincaml = false;
  bool strict = false;
  bool warnings = true;

  int level = 2;
  bool unsafe = false;
  bool debug = false;
  bool verify = false;
  int registers = 0;  ///< 0 for all

  std::optional<Words> passes;
  Words disabled_passes;
  std::string pipe_through;

  std::string only;  ///< the one function to print, if not empty
  Words dump_after;
  bool time_passes = false;
  bool remarks = false;

  Words arguments;  ///< of the program that `run` starts
  bool stats = false;
  bool profile = false;

  TestOptions test;
};

/// Parses the arguments that follow the program's name. If they ask for help, prints it and returns
/// nothing. Throws CompileError if they make no sense.
std::optional<Options> parse_command_line(Words arguments);

}  // namespace mincc::driver
