"""A test case with a folder of its own, in which it runs mincc as a person would."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MINCC = Path(os.environ.get("MINCC", ROOT / "build" / "mincc"))
# Those that this build can link for.
TARGETS = sorted(path.parent.name for path in MINCC.parent.glob("lib/mincc/*/runtime.o"))

HELLO = 'let () = print_endline "hello"\n'
FIBONACCI = """\
let rec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2)
let () = print_int (fib (int_of_string "20"))
"""

Result = subprocess.CompletedProcess[str]


class Workspace(unittest.TestCase):
    def setUp(self) -> None:
        top = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, top)
        self.folder, self.temporary = top / "work", top / "temporary"
        self.folder.mkdir()
        self.temporary.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.temporary)}
        self.environment["PATH"] = f"{MINCC.parent}:{os.environ['PATH']}"

    def write(self, name: str, text: str, mode: int = 0o644) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(mode)
        return path

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def execute(self, *words: str | Path, status: int = 0, stdin: str = "") -> Result:
        """Run a command, which must end with `status`."""
        result = subprocess.run(
            words, cwd=self.folder, env=self.environment, input=stdin, capture_output=True, text=True, timeout=900
        )
        self.assertEqual(result.returncode, status, f"{words}\n{result.stdout}{result.stderr}")
        return result

    def mincc(self, *arguments: str | Path, status: int = 0, stdin: str = "") -> Result:
        return self.execute(MINCC, *arguments, status=status, stdin=stdin)

    def shell(self, script: str, status: int = 0) -> Result:
        return self.execute("bash", "-eo", "pipefail", "-c", script, status=status)

    def refusal(self, *arguments: str) -> str:
        """What mincc says as it refuses these arguments."""
        return self.mincc(*arguments, status=1).stderr
