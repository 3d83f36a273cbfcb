"""`mincc test` and `mincc check-alloc`, which a teacher marks with."""

from xml.etree import ElementTree

from workspace import HELLO, ROOT, Workspace


class GoldenTests(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.write("cases/hello.ml", HELLO)
        self.write("cases/hello.out", "hello\n")

    def failure(self, *options: str) -> str:
        return self.mincc("test", "cases", *options, status=1).stdout

    def test_input_status_and_flags(self) -> None:
        self.write("cases/more/sum.ml", "let a = read_int () in let b = read_int () in print_int (a + b); exit 3\n")
        for suffix, text in {"in": "1 2", "out": "3", "status": "3\n", "flags": "--mincaml\n"}.items():
            self.write(f"cases/more/sum.{suffix}", text)
        self.assertEqual(self.mincc("test", "cases").stdout, "2 passed, 0 failed\n")

    def test_a_wrong_output_shows_the_difference(self) -> None:
        self.write("cases/hello.out", "goodbye\n")
        self.assertIn("-goodbye\n+hello\n", self.failure())

    def test_a_wrong_status_fails(self) -> None:
        self.write("cases/hello.status", "2\n")
        self.assertIn("exited with status 0, not 2", self.failure())

    def test_an_error_must_be_on_its_line(self) -> None:
        self.write("cases/wrong.ml", "let x = 1\nlet y = x +. 1.\n")
        self.write("cases/wrong.line", "2\n")
        self.mincc("test", "cases")
        self.write("cases/wrong.line", "1\n")
        self.assertIn("should be at wrong.ml:1:", self.failure())

    def test_an_endless_case_is_stopped(self) -> None:
        self.write("cases/endless.ml", "let () = while true do () done\n")
        self.assertIn("ran out of time", self.mincc("test", "cases/endless.ml", "--timeout", "2", status=1).stdout)

    def test_update_writes_the_golden_files(self) -> None:
        self.write("cases/new.ml", "let () = print_int 42; exit 4\n")
        self.assertIn("--update writes it", self.failure())
        self.mincc("test", "cases", "--update")
        self.assertEqual((self.read("cases/new.out"), self.read("cases/new.status")), ("42", "4\n"))

    def test_an_oracle_replaces_the_golden_files(self) -> None:
        self.write("cases/hello.out", "stale\n")
        self.mincc("test", "cases", "--oracle", "ocaml")
        self.assertIn("+hello", self.failure("--oracle", "echo"))

    def test_a_students_compiler(self) -> None:
        self.write("good", "#!/bin/sh\nprintf '#!/bin/sh\\necho hello' >\"$3\"; chmod +x \"$3\"\n", 0o755)
        self.mincc("test", "cases", "--compiler", "./good")
        self.mincc("test", "cases", "--compiler", "sh ./good")
        self.assertIn("made no program", self.failure("--compiler", "true"))

    def test_junit_holds_any_output(self) -> None:
        self.write("cases/<odd>&.ml", 'let () = print_string "]]></failure>\\001"\n')
        self.write("cases/<odd>&.out", "")
        self.failure("--junit", "report.xml")
        suite = ElementTree.fromstring(self.read("report.xml"))
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("2", "1"))
        self.assertIn("]]></failure>", suite.findtext("testcase[@name='cases/<odd>&.ml']/failure", ""))

    def test_the_makefile_rules(self) -> None:
        self.write("cases/Makefile", f"include {ROOT}/Makefile.inc\n")
        self.assertEqual(self.shell("make -sC cases hello hello.s hello.run").stdout, "hello\n")
        self.assertEqual(self.shell("cases/hello; make -sC cases check").stdout, "hello\n1 passed, 0 failed\n")


LOOP = """\
mincc blocks 1
main @main

function @main()
start:
  limit: Int = Opaque 10
  Jump test
test:
  i: Int = Phi start: 0, body: next
  If Less i, limit then body else done
body:
  dead: Int = Mul i, i
  next: Int = Add i, 1
  Jump test
done:
  Ret
"""


class Assignments(Workspace):
    def assign(self, **changes: str) -> list[str]:
        places = {"limit": "r1", "i": "r2", "dead": "r3", "next": "r2"} | changes
        self.write("loop.ir", LOOP)
        self.write("loop.regs", "".join(f"@main {name} {place} # why\n" for name, place in places.items() if place))
        return ["check-alloc", "loop.ir", "loop.regs"]

    def test_a_result_may_take_the_place_of_a_last_use(self) -> None:
        self.assertEqual(self.mincc(*self.assign()).stderr, "")

    def test_a_value_is_live_all_round_a_loop(self) -> None:
        self.assertIn("loop.ir:13:3: error: `next` and `limit` collide in r1", self.refusal(*self.assign(next="r1")))

    def test_a_dead_definition_still_takes_its_place(self) -> None:
        self.assertIn("loop.ir:12:3: error: `dead` and `i` collide in r2", self.refusal(*self.assign(dead="r2")))

    def test_a_phi_is_a_definition(self) -> None:
        self.assertIn("loop.ir:9:3: error: `i` and `limit` collide in r1", self.refusal(*self.assign(i="r1")))

    def test_slots_do_not_count_as_registers(self) -> None:
        self.assertIn("more than 2 registers", self.refusal(*self.assign(), "--regs", "2"))
        self.mincc(*self.assign(dead="slot0"), "--regs", "2")

    def test_malformed_assignments(self) -> None:
        self.assertIn("`dead` has no place", self.refusal(*self.assign(dead="")))
        self.assertIn("loop.regs:5:1: error: @main has no variable `x`", self.refusal(*self.assign(x="r9")))
        self.assertIn("loop.regs:2:1: error: expected", self.refusal(*self.assign(i="r 2")))
