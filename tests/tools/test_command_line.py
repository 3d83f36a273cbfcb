"""The commands and options of mincc."""

import re

from workspace import FIBONACCI, HELLO, ROOT, TARGETS, Workspace

COMMANDS: list[list[str]] = [[], ["run"], ["check"], ["test"], ["explore"], ["check-alloc"]]
BLOCKS = """\
mincc blocks 1
main @main
foreign @exit "exit"

function @main()
start:
  two: Int = Opaque 2
  unused: Int = Mul two, 9
  five: Int = Add two, 3
  ApplyC @exit(five)
  Ret
"""


class Outputs(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.write("fib.ml", FIBONACCI)

    def test_executable_is_for_this_machine(self) -> None:
        self.mincc("fib.ml", "-o", "fib")
        self.assertEqual(self.execute("./fib").stdout, "6765")

    def test_assembly_is_risc_v_unless_told_otherwise(self) -> None:
        self.mincc("fib.ml", "-o", "fib.s")
        self.assertTrue(self.read("fib.s").startswith("# Target: riscv64\n"))

    def test_assembly_links_for_the_target_that_it_names(self) -> None:
        for target in TARGETS:
            self.mincc("fib.ml", "--target", target, "-o", "fib.s")
            self.assertEqual(self.mincc("run", "fib.s").stdout, "6765")

    def test_every_stage_prints(self) -> None:
        stages = self.mincc("--help").stdout.partition("one of: ")[2].splitlines()[0].split()
        self.assertIn("regalloc", stages)
        for stage in stages:
            with self.subTest(stage):
                self.assertIn("fib", self.mincc("fib.ml", "--emit", stage).stdout)

    def test_only_picks_one_function(self) -> None:
        for stage in ("mono", "knormal", "blocks", "cfg", "liveness", "asm"):
            with self.subTest(stage):
                text = self.mincc("fib.ml", "-O0", "--emit", stage, "--only", "fib").stdout
                self.assertIn("fib", text)
                self.assertNotIn("int_of_string", text)
        self.assertIn("no function `fob`", self.refusal("fib.ml", "--emit", "asm", "--only", "fob"))

    def test_graphviz_reads_the_graphs(self) -> None:
        for stage in ("cfg", "interference"):
            self.assertIn("<svg", self.shell(f"mincc fib.ml --emit {stage} | dot -Tsvg").stdout)

    def test_modules_and_c_link_together(self) -> None:
        self.write("shout.c", "long triple(long n) { return 3 * n; }\n")
        self.write("seven.ml", "let value = 7\n")
        self.write("main.ml", 'external triple : int -> int = "triple"\nlet () = print_int (triple Seven.value)\n')
        for target in TARGETS:
            self.assertEqual(self.mincc("run", "--target", target, "seven.ml", "main.ml", "shout.c").stdout, "21")

    def test_paths_are_not_read_by_a_shell(self) -> None:
        name = "it's \"é\" $(x); y"
        self.write(f"{name}/-{name}.ml", HELLO)
        self.mincc("-g", f"{name}/-{name}.ml", "-o", f"{name}/{name}")
        self.assertEqual(self.execute(f"./{name}/{name}").stdout, "hello\n")


class Running(Workspace):
    def test_arguments_input_and_status_pass_through(self) -> None:
        self.write("echo.ml", "let () = print_string (Sys.argv.(1) ^ read_line ()); exit 7\n")
        self.assertEqual(self.mincc("run", "echo.ml", "--", "-O0 ", stdin="line\n", status=7).stdout, "-O0 line")

    def test_stats_count_the_allocation(self) -> None:
        self.write("list.ml", "let () = print_int (List.length (Sys.opaque_identity (List.init 1_000_000 succ)))\n")
        report = dict(line.split(":") for line in self.mincc("run", "--stats", "list.ml").stderr.splitlines())
        self.assertGreaterEqual(int(report["allocated"].split()[0]), 24_000_000)
        self.assertIn("collections", report)
        self.assertIn("CPU time", report)

    def test_profile_counts_calls_exactly(self) -> None:
        self.write("fib.ml", FIBONACCI)
        for target in TARGETS:
            report = self.mincc("run", "-O0", "--profile", "--target", target, "fib.ml").stderr
            self.assertIn("21891", next(line for line in report.splitlines() if "fib" in line).split())

    def test_a_missing_tool_is_named_with_its_package(self) -> None:
        self.write("hello.ml", HELLO)
        self.environment["PATH"] = str(self.folder)
        self.assertIn("apt install binutils", self.refusal("run", "hello.ml"))


class Passes(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.write("five.ir", BLOCKS)

    def test_only_the_chosen_passes_run(self) -> None:
        self.assertIn("Mul", self.mincc("five.ir", "--passes", "number-values", "--emit", "blocks").stdout)
        self.assertNotIn("Mul", self.mincc("five.ir", "--passes", "remove-dead-code", "--emit", "blocks").stdout)

    def test_a_disabled_pass_does_not_run(self) -> None:
        self.assertIn("remove-dead-code", self.mincc("five.ir", "--time-passes").stderr)
        times = self.mincc("five.ir", "--time-passes", "--disable-pass", "remove-dead-code").stderr
        self.assertNotIn("remove-dead-code", times)

    def test_each_optional_pass_can_be_left_out(self) -> None:
        self.write("fib.ml", FIBONACCI)
        names = re.findall(r"^  (\S+) +-O[12]", self.mincc("--list-passes").stdout, re.MULTILINE)
        self.assertIn("simplify", names)
        for name in names:
            with self.subTest(name):
                self.assertEqual(self.mincc("run", "--verify", "--disable-pass", name, "fib.ml").stdout, "6765")

    def test_dump_after_prints_to_standard_error(self) -> None:
        dump = self.mincc("five.ir", "--dump-after", "lower-integers").stderr
        self.assertIn("--- after lower-integers ---\nmincc blocks 1", dump)

    def test_pipe_through_uses_what_returns(self) -> None:
        self.mincc("run", "five.ir", "-O0", "--pipe-through", "sed 's/Add two/Mul two/'", status=6)

    def test_pipe_through_verifies_what_returns(self) -> None:
        message = self.refusal("five.ir", "-O0", "--pipe-through", "sed 's/Add two/FAdd two/'")
        self.assertRegex(message, r"--pipe-through\):\d+:\d+: error")
        self.assertIn("exited with status 3", self.refusal("five.ir", "--pipe-through", "exit 3"))

    def test_remarks_name_source_lines(self) -> None:
        self.write("a.ml", "let twice x = x + x\nlet a = Array.make 9 0\nlet () = print_int (twice a.(read_int ()))\n")
        remarks = self.mincc("a.ml", "--remarks").stderr
        self.assertRegex(remarks, r"a\.ml:3:\d+: remark: .*inlined")
        self.assertRegex(remarks, r"a\.ml:3:\d+: remark: .*bounds check")


class Checking(Workspace):
    def test_a_right_program_is_met_with_silence(self) -> None:
        result = self.mincc("check", self.write("hello.ml", HELLO))
        self.assertEqual(result.stdout + result.stderr, "")
        self.assertEqual(self.files(), ["hello.ml"])

    def test_strict_refuses_polymorphism(self) -> None:
        self.write("id.ml", "let rec id x = x in print_int (id 1 + truncate (id 2.0))\n")
        self.mincc("check", "id.ml")
        self.assertIn("id.ml:1:", self.refusal("check", "--strict", "id.ml"))

    def test_wrong_command_lines_are_explained(self) -> None:
        self.write("hello.ml", HELLO)
        for line, complaint in {
            "missing.ml": "cannot read missing.ml: No such file",
            "rnu hello.ml": "rnu is neither a command",
            "hello.ml -O3": "-O",
            "hello.ml --target mips": "mips",
            "hello.ml --regs 2": "--regs",
            "hello.ml --passes polish": "no pass called polish",
            "hello.ml --disable-pass lower-integers": "always runs",
            "hello.ml -o nowhere/hello": "cannot write nowhere/hello",
            "hello.ml hello.ml": "both be the module Hello",
            "-o hello": "no input files",
        }.items():
            with self.subTest(line):
                self.assertIn(complaint, self.refusal(*line.split()))


class Manuals(Workspace):
    def test_every_option_is_in_both_manuals(self) -> None:
        helps = "".join(self.mincc(*command, "--help").stdout for command in COMMANDS)
        for manual in ("mincc.1", "command-line.md"):
            text = (ROOT / "docs" / manual).read_text().replace("\\-", "-")
            self.assertEqual([name for name in re.findall(r"--[a-z][a-z-]+", helps) if name not in text], [], manual)

    def test_completion(self) -> None:
        for line, expected in {
            "mincc expl": "explore",
            "mincc run --prof": "--profile",
            "mincc --emit kn": "knormal",
            "mincc --passes simplify,remove-dead-c": "simplify,remove-dead-code",
        }.items():
            *_, previous, word = words = line.split()
            script = f"""set +e; source "{ROOT}/scripts/completion.bash"
                COMP_WORDS=({line}) COMP_CWORD={len(words) - 1}
                _mincc mincc {word} {previous}; echo "${{COMPREPLY[@]}}" """
            self.assertEqual(self.shell(script).stdout, expected + "\n")
