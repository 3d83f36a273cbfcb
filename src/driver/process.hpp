// Running other programs. Arguments go to them as they are, through no shell.
#pragma once

#include <sys/resource.h>

#include <functional>
#include <optional>
#include <string>

#include "driver/files.hpp"
#include "driver/options.hpp"

namespace mincc::driver {

struct Command {
  Words words;
  /// Files for the standard streams, and the directory to work in. An empty one is inherited.
  Path input, output, errors, directory;
  /// With a time limit, the size of each file that the command writes is limited too.
  std::optional<double> seconds;
  std::string package;  ///< the Debian package to suggest if the program is missing
};

struct Outcome {
  int status = 0;  ///< as a shell reports it: 128 + `signal` if there was one
  int signal = 0;
  bool timed_out = false;
  double cpu_seconds = 0;
  long peak_kibibytes = 0;

  /// Such as "exited with status 2".
  std::string describe() const;
};

double processor_seconds(const rusage& usage);

/// Runs a command to its end. Throws CompileError if it cannot start.
Outcome execute(const Command& command);

/// What `command` writes when it reads `input`. Throws CompileError, naming it `name`, if it fails.
std::string filter(Command command, std::string_view input, const std::string& name);

/// The words that have a shell run the user's `script`, with `arguments` after it as plain words.
Words shell_words(const std::string& script, const Words& arguments = {});

/// Calls `work` on 0, 1, ... `count` - 1, each in a process of its own and `jobs` at a time. As each one
/// ends, calls `done` in this process with what `work` returned.
void run_in_parallel(std::size_t count, std::size_t jobs, const std::function<int(std::size_t)>& work,
                     const std::function<void(std::size_t, const Outcome&)>& done);

}  // namespace mincc::driver
