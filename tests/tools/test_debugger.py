"""Programs compiled with -g, in gdb."""

import re
import shutil
import unittest

from workspace import Workspace

PROGRAM = """\
let[@inline never] leaf n =
  let square = n * n in
  let root = int_of_float (exp (float square)) in
  root + n
let[@inline never] middle n =
  let doubled = 2 * leaf n in
  doubled + n
let () = print_int (middle (Array.length Sys.argv))
"""
CALLERS = [("middle", "6"), ("main", "8")]


def frames(transcript: str) -> list[tuple[str, str]]:
    """The function and the line of each ML frame in a backtrace."""
    return re.findall(r"^#\d+ .*ml\.(\w+) \(\) at \S*prog\.ml:(\d+)$", transcript, re.MULTILINE)


@unittest.skipUnless(shutil.which("gdb"), "needs gdb")
class Debugger(Workspace):
    def run_gdb(self, level: str, *commands: str) -> str:
        self.write("prog.ml", PROGRAM)
        self.mincc("-g", level, "prog.ml", "-o", "prog")
        script = self.write("script", "\n".join(commands) + "\n")
        return self.execute("gdb", "-nx", "-batch", "-x", script, "prog").stdout

    def test_breakpoint_and_backtrace(self) -> None:
        for level in ("-O0", "-O2"):
            transcript = self.run_gdb(level, "break prog.ml:4", "run", "backtrace")
            self.assertEqual(frames(transcript), [("leaf", "4"), *CALLERS], transcript)

    def test_stepping_shows_source_lines(self) -> None:
        transcript = self.run_gdb("-O0", "break prog.ml:2", "run", "next", "next")
        self.assertEqual(re.findall(r"^(\d+)\t", transcript, re.MULTILINE), ["2", "3", "4"], transcript)

    def test_backtrace_from_inside_c(self) -> None:
        transcript = self.run_gdb("-O2", "break exp", "run", "backtrace")
        self.assertEqual(frames(transcript)[-2:], CALLERS, transcript)

    def test_symbols_have_types_and_sizes(self) -> None:
        self.write("prog.ml", PROGRAM)
        self.mincc("prog.ml", "-o", "prog")
        self.assertRegex(self.execute("readelf", "--syms", "prog").stdout, r" [1-9]\d* FUNC .* ml\.middle\n")
