#include "driver/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <map>

#include "driver/failure.hpp"

namespace mincc::driver {
namespace {

/// How posix_spawn is to prepare a child.
struct Preparation {
  posix_spawn_file_actions_t files;
  posix_spawnattr_t attributes;

  explicit Preparation(const Command& command) {
    posix_spawn_file_actions_init(&files);
    const auto redirect = [&](int stream, const Path& path, int mode) {
      if (!path.empty()) posix_spawn_file_actions_addopen(&files, stream, path.c_str(), mode, 0666);
    };
    redirect(STDIN_FILENO, command.input, O_RDONLY);
    redirect(STDOUT_FILENO, command.output, O_WRONLY | O_CREAT | O_APPEND);
    redirect(STDERR_FILENO, command.errors, O_WRONLY | O_CREAT | O_APPEND);
    if (!command.directory.empty()) posix_spawn_file_actions_addchdir_np(&files, command.directory.c_str());

    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    // A command with a time limit leads a group of its own, so that what it starts can be stopped with it.
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              (command.seconds ? POSIX_SPAWN_SETPGROUP : 0));
  }
  ~Preparation() {
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
  }
  Preparation(const Preparation&) = delete;
  Preparation& operator=(const Preparation&) = delete;
};

pid_t start(const Command& command) {
  Words words = command.words;
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const Preparation preparation(command);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments.front(), &preparation.files, &preparation.attributes,
                                 arguments.data(), environ);
  if (error == ENOENT && !command.package.empty())
    fail("cannot find " + words.front(), {"on Debian, install it with: sudo apt install " + command.package});
  if (error != 0) fail_to("run", words.front(), error);
  return child;
}

/// How `child` ended; with WNOHANG, nothing if it is still running.
std::optional<Outcome> reap(pid_t child, int flags) {
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, flags, &usage) != child) return std::nullopt;
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return Outcome{.status = signal ? 128 + signal : WEXITSTATUS(status),
                 .signal = signal,
                 .cpu_seconds = processor_seconds(usage),
                 .peak_kibibytes = usage.ru_maxrss};
}

void limit_files(pid_t child) {
  const rlimit size{max_file_bytes, max_file_bytes}, no_core{0, 0};
  prlimit(child, RLIMIT_FSIZE, &size, nullptr);
  prlimit(child, RLIMIT_CORE, &no_core, nullptr);
}

pid_t start_worker(const std::function<int(std::size_t)>& work, std::size_t index) {
  const pid_t child = fork();
  if (child < 0) fail_to("start", "a process");
  if (child > 0) return child;
  try {
    std::_Exit(work(index));
  } catch (...) {  // a worker must never unwind into its parent's frames
    std::_Exit(125);
  }
}

}  // namespace

double processor_seconds(const rusage& usage) {
  const auto seconds = [](timeval time) { return double(time.tv_sec) + double(time.tv_usec) / 1e6; };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

std::string Outcome::describe() const {
  if (timed_out) return "ran out of time";
  if (signal) return fmt::format("was killed by signal {} ({})", signal, strsignal(signal));
  return fmt::format("exited with status {}", status);
}

Outcome execute(const Command& command) {
  const HeldInterrupts held;
  const pid_t child = start(command);
  HeldInterrupts::Deadline deadline;
  if (command.seconds) {
    limit_files(child);
    deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(long(*command.seconds * 1000));
  }
  const auto stop = [&] {
    kill(command.seconds ? -child : child, SIGKILL);
    reap(child, 0);
  };
  try {
    while (held.await_child(deadline))
      if (const auto outcome = reap(child, WNOHANG)) return *outcome;
  } catch (const Interrupted&) {
    stop();
    throw;
  }
  stop();
  return {.status = 128 + SIGKILL, .signal = SIGKILL, .timed_out = true};
}

std::string filter(Command command, std::string_view input, const std::string& name) {
  const TemporaryDirectory scratch;
  command.input = scratch / "input";
  command.output = scratch / "output";
  write_file(command.input, input);
  if (const Outcome outcome = execute(command); outcome.status != 0) fail(name + " " + outcome.describe());
  return read_file(command.output);
}

Words shell_words(const std::string& script, const Words& arguments) {
  Words words = {"/bin/sh", "-c", arguments.empty() ? script : script + " \"$@\"", "sh"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

void run_in_parallel(std::size_t count, std::size_t jobs, const std::function<int(std::size_t)>& work,
                     const std::function<void(std::size_t, const Outcome&)>& done) {
  const HeldInterrupts held;
  std::map<pid_t, std::size_t> running;
  const auto finish_if_ended = [&](const auto& worker) {
    const auto outcome = reap(worker.first, WNOHANG);
    if (outcome) done(worker.second, *outcome);
    return outcome.has_value();
  };
  try {
    for (std::size_t next = 0; next < count || !running.empty();) {
      for (; next < count && running.size() < jobs; ++next) running[start_worker(work, next)] = next;
      held.await_child();
      std::erase_if(running, finish_if_ended);
    }
  } catch (...) {
    for (const auto& [worker, index] : running) kill(worker, SIGTERM);
    for (const auto& [worker, index] : running) reap(worker, 0);
    throw;
  }
}

}  // namespace mincc::driver
