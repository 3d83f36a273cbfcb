#include "driver/commands.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "driver/blocks_text.hpp"
#include "driver/explore.hpp"
#include "driver/failure.hpp"
#include "driver/front_end.hpp"
#include "driver/inputs.hpp"
#include "driver/pipeline.hpp"
#include "driver/test_runner.hpp"
#include "driver/toolchain.hpp"
#include "inspect/assignment.hpp"

namespace mincc::driver {
namespace {

constexpr int user_error = 1, internal_error = 70;

/// What an assembly file says of itself, in its first lines.
constexpr std::string_view target_label = "# Target: ";

std::string assembly_header(const std::string& target) {
  return fmt::format("{}{}\n# Link with: mincc --target {} THIS_FILE.s -o prog\n", target_label, target,
                     target);
}

/// The target on the command line, or else the one that an assembly input names, or else the default.
std::string choose_target(const Options& options, const Inputs& inputs) {
  if (!options.target.empty()) return options.target;
  for (const Path& path : inputs.linked)
    if (const std::string text = path.extension() == ".s" ? read_file(path) : "";
        text.starts_with(target_label))
      for (const char* target : {"riscv64", "aarch64", "x86_64"})
        if (text.starts_with(assembly_header(target))) return target;
  return options.emit.empty() && options.action != Action::Explore ? native_target() : "riscv64";
}

/// Fills in what the command line leaves to be understood.
Options with_defaults(Options options) {
  if (options.target == "native") options.target = native_target();
  if (options.action == Action::Build && options.emit.empty()) {
    const Path kind = Path(options.output).extension();
    if (kind == ".s" || options.output == "-") options.emit = "asm";
    if (kind == ".ir") options.emit = "blocks";
  }
  if (options.output.empty()) options.output = options.emit.empty() ? "a.out" : "-";
  if (options.action == Action::Build || options.action == Action::Run || options.action == Action::Explore) {
    options.target = choose_target(options, sort_inputs(options.inputs));
    check_output(options.output, options.inputs);
  }
  return options;
}

/// Compiles the program, if there is one, and returns its assembly.
std::string compile_to_assembly(Session& session, const Inputs& inputs) {
  return inputs.has_program() ? compile(session, inputs) : "";
}

void link(Session& session, const std::string& assembly, std::vector<Path> files, const Path& executable,
          const TemporaryDirectory& scratch) {
  if (!assembly.empty()) {
    files.insert(files.begin(), scratch / "program.s");
    write_file(files.front(), assembly);
  }
  session.timed("assemble-and-link", [&] {
    Toolchain(session.options.target).link(files, executable, scratch, session.options.debug);
  });
}

int emit(Session& session) {
  const Options& options = session.options;
  const Inputs inputs = sort_inputs(options.inputs);
  if (!inputs.linked.empty()) fail(inputs.linked.front().string() + " can only be linked into an executable");
  compile(session, inputs);
  if (!session.emitted()) fail("a .ir file starts at the blocks, so it has no stage " + options.emit);
  const bool is_linkable = options.emit == "asm" && options.only.empty();
  write_output(options.output, (is_linkable ? assembly_header(options.target) : "") + *session.emitted());
  session.print_summaries();
  return 0;
}

int build(Session& session) {
  const Inputs inputs = sort_inputs(session.options.inputs);
  const std::string assembly = compile_to_assembly(session, inputs);
  replace_file(session.options.output, [&](const Path& draft) {
    link(session, assembly, inputs.linked, draft, TemporaryDirectory());
  });
  session.print_summaries();
  return 0;
}

int run(Session& session) {
  const Options& options = session.options;
  const Inputs inputs = sort_inputs(options.inputs);
  const std::string assembly = compile_to_assembly(session, inputs);
  const TemporaryDirectory scratch;
  const Path executable = scratch / Path(options.inputs.back()).stem().concat(".exe");
  link(session, assembly, inputs.linked, executable, scratch);
  session.print_summaries();

  Command command = Toolchain(options.target).launcher(executable);
  command.words.insert(command.words.end(), options.arguments.begin(), options.arguments.end());
  if (options.stats) setenv("MINCC_STATS", "1", 1);
  const Outcome outcome = execute(command);
  if (outcome.signal && outcome.signal != SIGPIPE)
    fmt::print(stderr, "mincc: the program {}\n", outcome.describe());
  if (options.stats)
    fmt::print(stderr, "peak memory:  {} KiB\nCPU time:     {:.3f} s\n", outcome.peak_kibibytes,
               outcome.cpu_seconds);
  return outcome.status;
}

int check(Session& session) {
  const Inputs inputs = sort_inputs(session.options.inputs);
  if (!inputs.linked.empty()) fail("only .ml, .mli and .ir files can be checked");
  if (inputs.blocks.empty())
    check_types(session, parse_files(session, inputs.sources));
  else
    read_blocks(session, inputs.blocks);
  return 0;
}

int check_allocation(Session& session) {
  const Words& paths = session.options.inputs;
  if (Path(paths.front()).extension() != ".ir")
    fail("check-alloc takes a .ir file, then the assignment", {"mincc prog.ml -o prog.ir writes the former"});
  const blocks::Program program = read_blocks(session, paths.front());
  const SourceFile& assignment = session.sources.add(paths.back(), read_file(paths.back()));
  inspect::check_assignment(program, assignment, session.options.registers);
  return 0;
}

int explore(Session& session) {
  const Inputs inputs = sort_inputs(session.options.inputs);
  if (!inputs.has_program()) fail("there is no .ml or .ir file to explore");
  write_output(session.options.output, explorer_page(session, inputs));
  return 0;
}

int perform(Session& session) {
  switch (session.options.action) {
    case Action::Build: return session.options.emit.empty() ? build(session) : emit(session);
    case Action::Run: return run(session);
    case Action::Check: return check(session);
    case Action::Test: return run_tests(session.options);
    case Action::Explore: return explore(session);
    case Action::CheckAllocation: return check_allocation(session);
    case Action::ListPasses: write_output("-", describe_passes()); return 0;
  }
  impossible("driver: an unknown action");
}

}  // namespace

int run_command_line(const Words& arguments) {
  std::optional<Session> session(std::in_place, Options{});  // so that a wrong option can be reported too
  try {
    const std::optional<Options> options = parse_command_line(arguments);
    return options ? perform(session.emplace(with_defaults(*options))) : 0;
  } catch (const Refused&) {
  } catch (const CompileError& error) {
    session->report(error.diagnostic);
  } catch (const std::filesystem::filesystem_error& error) {
    session->report({.message = error.path1().string() + ": " + error.code().message()});
  } catch (const std::bad_alloc&) {
    session->report({.message = "the compiler ran out of memory"});
  } catch (const Interrupted& interrupt) {
    die_by(interrupt.signal);
  } catch (const std::exception& fault) {
    session->report({.message = std::string("internal fault: ") + fault.what(),
                     .hints = {"this is a bug in mincc; --verify may name the pass, and -O0 may avoid it"}});
    return internal_error;
  }
  return user_error;
}

}  // namespace mincc::driver
