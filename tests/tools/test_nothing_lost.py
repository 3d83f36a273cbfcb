"""Whatever goes wrong, an output is whole or absent, inputs survive, and no temporary file stays."""

import os
import signal
import subprocess
import time

from workspace import HELLO, MINCC, ROOT, TARGETS, Workspace


class NothingLost(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.write("hello.ml", HELLO)
        self.write("old", "as it was")
        self.write("old.s", "as it was")

    def assert_untouched(self) -> None:
        self.assertEqual([self.read(name) for name in ("hello.ml", "old", "old.s")], [HELLO, "as it was", "as it was"])
        self.assertEqual(list(self.temporary.iterdir()) + list(self.folder.glob(".*")), [])

    def replace_tool(self, name: str, script: str) -> None:
        self.write(f"tools/{name}", f"#!/bin/sh\n{script}\n", 0o755)
        self.environment["PATH"] = f"{self.folder}/tools:{self.environment['PATH']}"

    def test_a_compile_error(self) -> None:
        self.write("wrong.ml", "let x = 1 + true\n")
        for output in ("old", "old.s"):
            self.assertIn("wrong.ml:1:13: error", self.refusal("wrong.ml", "-o", output))
        self.assert_untouched()

    def test_an_output_that_is_an_input(self) -> None:
        (self.folder / "alias").symlink_to("hello.ml")
        os.link(self.folder / "hello.ml", self.folder / "twin")
        for output in ("hello.ml", "./hello.ml", "alias", "twin"):
            self.assertIn("would overwrite the input", self.refusal("hello.ml", "-o", output))
        self.assertIn("would overwrite the input", self.refusal("old.s", "-o", "old.s"))
        self.assert_untouched()

    def test_a_full_disk(self) -> None:
        self.assertIn("No space left", self.shell("mincc hello.ml --emit asm >/dev/full", status=1).stderr)
        for output in ("old", "old.s"):
            self.assertIn("File too large", self.shell(f"ulimit -f 1; mincc hello.ml -o {output}", status=1).stderr)
        self.assert_untouched()

    def test_a_disk_that_fills_while_linking(self) -> None:
        self.assertIn("mincc: error", self.shell("ulimit -f 200; mincc hello.ml -o old", status=1).stderr)
        self.assert_untouched()

    def test_a_failing_assembler(self) -> None:
        self.replace_tool("as", "exit 9")
        self.assertIn("as exited with status 9", self.refusal("hello.ml", "-o", "old"))
        self.assert_untouched()

    def test_an_interrupt(self) -> None:
        self.replace_tool("as", "touch started; exec sleep 60")
        started = self.folder / "started"
        for interrupt in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            started.unlink(missing_ok=True)
            command = ["env", "--default-signal", str(MINCC), "hello.ml", "-o", "old"]
            with subprocess.Popen(command, cwd=self.folder, env=self.environment) as process:
                while not started.exists() and process.poll() is None:
                    time.sleep(0.01)
                process.send_signal(interrupt)
                self.assertEqual(process.wait(30), -interrupt)
            self.assert_untouched()

    def test_success(self) -> None:
        self.mincc("run", "hello.ml")
        self.mincc("hello.ml", "-o", "/dev/null")
        self.assert_untouched()

    def test_the_same_input_gives_the_same_assembly(self) -> None:
        for source in sorted((ROOT / "bench").glob("*.ml")):
            for target in TARGETS:
                texts = set()
                for filler in ("85", "170"):  # what malloc leaves in new memory
                    self.environment["MALLOC_PERTURB_"] = filler
                    texts.add(self.mincc(source, "--target", target, "--emit", "asm").stdout)
                self.assertEqual(len(texts), 1, f"{source} on {target}")

    def test_a_grading_server_with_little_memory(self) -> None:
        self.assertEqual(self.shell("ulimit -v 262144; mincc hello.ml -o hello; ./hello").stdout, "hello\n")
