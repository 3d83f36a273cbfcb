#include <CLI/CLI.hpp>
#include <algorithm>

#include "driver/failure.hpp"
#include "driver/options.hpp"
#include "machine/compile.hpp"

namespace mincc::driver {
namespace {

constexpr const char* examples = R"(Examples:
  mincc run prog.ml                    compile and run
  mincc prog.ml -o prog                an executable for this machine
  mincc prog.ml -o prog.s              RISC-V assembly
  mincc run --target aarch64 prog.ml   run under qemu
  mincc a.ml b.ml c.c -o prog          two modules and some C
  mincc prog.ml --emit knormal         print one stage
  mincc explore prog.ml -o page.html   every stage, side by side
  mincc test examples                  compare each NAME.ml with its NAME.out

`mincc COMMAND --help` describes a command.)";

// The options in this group are the ones that `mincc test` hands on to each compilation.
constexpr const char* compilation = "Compilation";
constexpr const char* inspection = "Inspection";

/// An option that takes one word of names, as in `--passes a,b`, and so leaves the files after it alone.
CLI::Option* as_name_list(CLI::Option* option) {
  return option->type_name("PASS,...")->delimiter(',')->allow_extra_args(false);
}

CLI::Option* add_inputs(CLI::App& command, Options& options, const char* description) {
  return command.add_option("files", options.inputs, description)->type_name("");
}

void add_language_options(CLI::App& command, Options& options) {
  command.add_flag("--mincaml", options.mincaml, "Accept the MinCaml course habits that conflict with OCaml")
      ->group(compilation);
  command
      .add_flag_callback(
          "-w", [&] { options.warnings = false; }, "Print no warnings")
      ->group(compilation);
}

void add_compile_options(CLI::App& command, Options& options) {
  add_language_options(command, options);
  const auto value = [&](const char* name, auto& field, const char* type, const char* description) {
    return command.add_option(name, field, description)->type_name(type)->group(compilation)->take_last();
  };
  const auto flag = [&](const char* name, bool& field, const char* description) {
    command.add_flag(name, field, description)->group(compilation);
  };
  value("--target", options.target, "NAME", "riscv64, aarch64, x86_64 or native")
      ->check(CLI::IsMember({"riscv64", "aarch64", "x86_64", "native"}).description(""));
  value("-O", options.level, "LEVEL", "Optimise: 0, 1 or 2 (the default)")
      ->check(CLI::Range(0, 2).description(""));
  flag("--unsafe", options.unsafe, "Leave out bounds checks");
  flag("-g", options.debug, "Add line tables and call-frame information, for gdb");
  flag("--verify", options.verify, "Check the program after each pass, and the register allocation");
  value("--regs", options.registers, "N", "Use only N registers of each class")
      ->check(CLI::Range(machine::fewest_registers, 64).description(""));
  as_name_list(command.add_option("--disable-pass", options.disabled_passes, "Leave these passes out"))
      ->group(compilation);
  as_name_list(command.add_option_function<Words>(
                   "--passes", [&](const Words& names) { options.passes = names; },
                   "Run just these passes, in this order"))
      ->group(compilation);
  value("--pipe-through", options.pipe_through, "COMMAND",
        "Send the optimised blocks through a shell command, and verify what returns");
}

void add_inspection_options(CLI::App& command, Options& options) {
  as_name_list(command.add_option("--dump-after", options.dump_after,
                                  "Print the program to standard error after these passes, or `all`"))
      ->group(inspection);
  command.add_option("--only", options.only, "With --emit or --dump-after, print just this function")
      ->type_name("NAME")
      ->group(inspection);
  command.add_flag("--time-passes", options.time_passes, "Report the processor time of each stage and pass")
      ->group(inspection);
  command.add_flag("--remarks", options.remarks, "Report by line what was inlined, allocated and checked")
      ->group(inspection);
}

CLI::App& add_command(CLI::App& app, Options& options, Action action, const char* name, const char* summary) {
  return *app.add_subcommand(name, summary)->footer("")->callback([&options, action] {
    options.action = action;
  });
}

void describe_build(CLI::App& app, Options& options) {
  add_inputs(app, options, "Sources (.ml, .mli), blocks (.ir), or .c, .s and .o files to link");
  app.add_option("-o", options.output, "The output: assembly if FILE ends in .s, else an executable (a.out)")
      ->type_name("FILE");
  add_compile_options(app, options);
  const Words stages = {"syntax", "types",   "mono",     "knormal",      "closure",  "virtual", "blocks",
                        "cfg",    "lowered", "liveness", "interference", "regalloc", "asm"};
  app.add_option("--emit", options.emit, "Stop and print one of: " + CLI::detail::join(stages, " "))
      ->type_name("STAGE")
      ->check(CLI::IsMember(stages).description(""))
      ->group(inspection);
  add_inspection_options(app, options);
  app.add_flag_callback(
         "--list-passes", [&] { options.action = Action::ListPasses; }, "Describe the passes")
      ->group(inspection);
}

void describe_run(CLI::App& run, Options& options) {
  add_inputs(run, options, "The program's files. Its own arguments go after --")->required();
  run.add_flag("--stats", options.stats, "Report time, memory, bytes allocated and collections");
  run.add_flag("--profile", options.profile, "Report calls and executed instructions, by function");
  add_compile_options(run, options);
  add_inspection_options(run, options);
}

void describe_check(CLI::App& check, Options& options) {
  add_inputs(check, options, "The program's files")->required();
  check.add_flag("--strict", options.strict, "Accept only textbook MinCaml");
  add_language_options(check, options);
}

void describe_check_alloc(CLI::App& check, Options& options) {
  add_inputs(check, options, "Blocks (.ir), then a file of lines `@function variable place`")
      ->required()
      ->expected(2);
  check.add_option("--regs", options.registers, "Allow only N registers of each class in a function")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
}

void describe_explore(CLI::App& explore, Options& options) {
  add_inputs(explore, options, "The program's files")->required();
  explore.add_option("-o", options.output, "The page to write")->type_name("FILE")->required();
  add_compile_options(explore, options);
}

void describe_test(CLI::App& test, Options& options) {
  TestOptions& own = options.test;
  add_inputs(test, options, "Folders to search for cases, or single cases")->required();
  test.add_option("-j,--jobs", own.jobs, "Cases to run at once (one for each processor)")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
  test.add_option("--timeout", own.seconds, "Time limit for compiling a case, and for running it (30)")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.001, 1e6).description(""));
  test.add_flag("--update", own.update, "Write the golden files instead of comparing with them");
  test.add_option("--oracle", own.oracle, "Expect what `COMMAND NAME.ml` prints, as in --oracle ocaml")
      ->type_name("COMMAND");
  test.add_option("--compiler", own.compiler, "Compile with `COMMAND NAME.ml -o PROGRAM` instead of mincc")
      ->type_name("COMMAND");
  test.add_option("--junit", own.junit, "Also write the results as JUnit XML")->type_name("FILE");
  add_compile_options(test, options);
}

Words given_compile_flags(const CLI::App& command) {
  Words flags;
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_group() != compilation) continue;
    for (const std::string& value : option->results()) {
      flags.push_back(option->get_name());
      if (option->get_expected_min() > 0) flags.push_back(value);
    }
  }
  return flags;
}

}  // namespace

std::optional<Options> parse_command_line(Words arguments) {
  Options options;
  CLI::App app("mincc compiles MinCaml and the core of OCaml to RISC-V, AArch64 and x86-64.", "mincc");
  app.footer(examples)->set_version_flag("--version", "mincc " MINCC_VERSION);
  app.require_subcommand(0, 1);
  describe_build(app, options);
  describe_run(add_command(app, options, Action::Run, "run", "Compile a program and run it"), options);
  describe_check(add_command(app, options, Action::Check, "check", "Only parse and type a program"), options);
  CLI::App& test = add_command(app, options, Action::Test, "test", "Run golden tests");
  describe_test(test, options);
  describe_explore(
      add_command(app, options, Action::Explore, "explore", "Write a page that shows every stage"), options);
  describe_check_alloc(
      add_command(app, options, Action::CheckAllocation, "check-alloc", "Check a register assignment"),
      options);

  if (const auto dashes = std::ranges::find(arguments, "--"); dashes != arguments.end()) {
    options.arguments.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  if (arguments.empty()) arguments.emplace_back("--help");
  std::ranges::reverse(arguments);  // as CLI11 wants them
  try {
    app.parse(arguments);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    fail(error.what(), {"mincc --help lists the options"});
  }
  if (options.inputs.empty() && options.action != Action::ListPasses) fail("no input files");
  if (!options.arguments.empty() && options.action != Action::Run)
    fail("only `mincc run` takes arguments after --");
  options.test.compile_flags = given_compile_flags(test);
  return options;
}

}  // namespace mincc::driver
