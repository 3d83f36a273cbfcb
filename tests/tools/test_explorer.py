"""The page that `mincc explore` writes, in headless Chromium."""

from browser import Browser
from workspace import Workspace

PROGRAM = """\
(* </script><img src=x onerror="document.title = 'run'"> é *)
let[@inline never] total a scale =
  let sum = ref 0.0 in
  for i = 0 to Array.length a - 1 do
    sum := !sum +. a.(i) *. scale
  done;
  !sum
let () = print_string "</script><b>{{data}}"; print_float (total (Array.make (read_int ()) 1.5) (read_float ()))
"""
CROWDED = f"""\
let[@inline never] crowded a =
  {" ".join(f"let v{n} = a.({n}) in" for n in range(12))}
  a.(0) <- 0;
  {" * ".join(f"v{n}" for n in range(12))} + {" lxor ".join(f"v{n}" for n in range(12))}
let () = print_int (crowded (Array.init (read_int ()) succ))
"""


class Explorer(Workspace):
    page: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.page = Browser()
        cls.addClassCleanup(cls.page.close)

    def tearDown(self) -> None:
        self.assertEqual(self.page.errors, [])

    def explore(self, program: str = PROGRAM, *options: str) -> None:
        self.mincc("explore", self.write("sum.ml", program).name, "-o", "page.html", *options)
        self.page.open(self.folder / "page.html")

    def show(self, view: str) -> None:
        self.page.click(f"#tabs [data-view='{view}']")

    def lit(self, pane: str) -> str:
        return "".join(self.page.texts(f"#{pane} .lit"))

    def test_source_stays_text(self) -> None:
        self.explore()
        self.assertEqual(self.page.texts("#source .line")[:-1], PROGRAM.splitlines())
        self.show("knormal")
        self.assertEqual(self.page.texts("img, b"), [])
        self.assertEqual(self.page.evaluate("document.title"), "sum.ml · riscv64")

    def test_an_expression_gives_its_type_and_lights_what_it_became(self) -> None:
        self.explore()
        for view, expected in {"knormal": "FMul", "blocks": "FMul", "regalloc": "fmul", "asm": "fmul.d"}.items():
            self.show(view)
            self.page.point_at("#source span", "*.")
            self.assertIn(expected, self.lit("view"))
            self.assertNotIn("fadd", self.lit("view").lower())
        self.assertIn("float", self.page.texts("#status code")[0])

    def test_an_instruction_lights_its_source(self) -> None:
        self.explore()
        self.page.point_at("#view .line", "fmul.d")
        self.assertEqual(self.lit("source"), "a.(i) *. scale")

    def test_stepping_shows_what_each_pass_changed(self) -> None:
        self.explore()
        self.show("virtual")
        removed = []
        while self.page.texts("#tabs [aria-pressed=true]") != ["lowered"]:
            self.page.press("]")
            removed += self.page.texts("#view .removed")
        self.assertTrue(any("Check Below" in line for line in removed), removed)

    def test_the_library_is_folded_away(self) -> None:
        self.explore()
        sections = len(self.page.texts("#view summary"))
        self.page.press("l")
        self.assertGreater(len(self.page.texts("#view summary")), sections)

    def test_the_graph_of_a_loop_has_a_back_edge(self) -> None:
        self.explore()
        self.page.click("#source span", "*.")
        self.show("control flow")
        self.assertIn("fmul", self.lit("view"))
        self.assertTrue(self.page.texts("#view .edge.back"))
        tops = self.page.evaluate("[...document.querySelectorAll('.block')].map(e => e.getBoundingClientRect().top)")
        self.assertEqual(tops[0], min(tops), "the entry is drawn at the top")

    def test_spills_are_marked(self) -> None:
        self.explore(CROWDED, "--regs", "6")
        self.page.click("#source span", "lxor")
        for view, kind in {"interference": "value", "live ranges": "range"}.items():
            self.show(view)
            self.assertGreaterEqual(len(self.page.texts(f"#view .{kind}")), 12)
            self.assertIn("slot", self.page.texts(f"#view .{kind}.spilled title")[0])

    def test_the_keyboard_reaches_every_view_and_expression(self) -> None:
        self.explore()
        seen = set()
        for _ in self.page.texts("#tabs button"):
            self.page.press(".")
            seen.update(self.page.texts("#tabs [aria-pressed=true]"))
        self.assertEqual(seen, set(self.page.texts("#tabs button")))
        self.page.evaluate("document.getElementById('source').focus()")
        self.page.press("ArrowDown", "ArrowDown")
        self.assertIn("sum", self.lit("source"))

    def test_light_and_dark(self) -> None:
        self.explore()
        background = "getComputedStyle(document.body).backgroundColor"
        before = self.page.evaluate(background)
        self.page.press("t")
        self.assertNotEqual(self.page.evaluate(background), before)
