"""Source files and input as editors and other systems save them."""

from workspace import Workspace

PROGRAM = """\
(* COMMENT *)
let rec sum n =
  if n = 0 then 0 else n + sum (n - 1)  (* COMMENT*)
let () = print_int (sum 10); print_string "a\\
  b"
"""
# In Shift-JIS the second bytes of these include a backslash, a brace and a bar.
JAPANESE = "表の合計: 十本、ポ倍"


class SavedFiles(Workspace):
    def test_the_way_of_saving_changes_nothing(self) -> None:
        plain = PROGRAM.replace("COMMENT", JAPANESE)
        ways = {
            "CRLF": plain.replace("\n", "\r\n").encode(),
            "byte order mark": plain.encode("utf-8-sig"),
            "tabs": plain.replace("  ", "\t").encode(),
            "no final newline": plain.rstrip().encode(),
            "EUC-JP": plain.encode("euc-jp"),
            "Shift-JIS": plain.encode("shift-jis"),
            "Latin-1": PROGRAM.replace("COMMENT", "l'été à Noël").encode("latin-1"),
        }
        for way, contents in ways.items():
            with self.subTest(way):
                (self.folder / "sum.ml").write_bytes(contents)
                self.assertEqual(self.mincc("run", "sum.ml").stdout, "55ab")

    def test_a_name_in_capitals(self) -> None:
        self.write("SUM.ML", PROGRAM)
        self.assertEqual(self.mincc("run", "SUM.ML").stdout, "55ab")

    def test_a_pasted_character_is_named(self) -> None:
        for source, name in (("let\u3000x = 1", "full-width space"), ("let s = \u201ca\u201d", "curly")):
            self.write("pasted.ml", source)
            self.assertIn(name, self.refusal("check", "pasted.ml"))

    def test_utf_16_is_named(self) -> None:
        (self.folder / "wide.ml").write_bytes(PROGRAM.encode("utf-16"))
        self.assertIn("UTF-16", self.refusal("check", "wide.ml"))

    def test_numbers_on_lines_that_end_in_crlf(self) -> None:
        self.write("add.ml", "let () = let n = read_int () in print_float (float n +. read_float ())\n")
        self.write("scan.ml", 'let () = Scanf.scanf "%d %f" (fun n x -> print_float (float n +. x))\n')
        for arguments in (["add.ml"], ["--mincaml", "add.ml"], ["scan.ml"]):
            self.assertEqual(self.mincc("run", *arguments, stdin="1\r\n2.5\r\n").stdout, "3.5")
