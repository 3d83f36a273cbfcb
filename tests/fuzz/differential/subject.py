"""mincc, and the ways to configure it."""

import platform
import random
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .process import Outcome, execute

TARGETS = ["x86_64", "riscv64", "aarch64"]


class Configuration(NamedTuple):
    target: str
    flags: tuple[str, ...]
    stress: bool

    def __str__(self) -> str:
        return "MINCC_GC_STRESS=1 " * self.stress + " ".join(["mincc run --target", self.target, *self.flags])

    def with_flags(self, *flags: str) -> "Configuration":
        return self._replace(flags=self.flags + flags)


def choose_configuration(seed: int, targets: list[str], verify: float) -> Configuration:
    chooser = random.Random(f"configuration {seed}")
    target = chooser.choices(targets, [3 if each == platform.machine() else 1 for each in targets])[0]
    flags = [chooser.choice(["-O0", "-O1"] + ["-O2"] * 6)]
    if chooser.random() < 0.3:
        flags.append(f"--regs={chooser.choice([6, 6, 7, 9])}")
    stress = chooser.random() < 0.5
    if chooser.random() < verify:
        flags.append("--verify")
    return Configuration(target, tuple(flags), stress)


class Difference(NamedTuple):
    kind: str  # shrinking keeps this the same
    detail: str


@dataclass(frozen=True)
class Subject:
    mincc: Path
    scratch: Path

    def difference(self, source: str, configuration: Configuration, expected: Outcome) -> Difference | None:
        path, executable = self.scratch / "program.ml", self.scratch / "program"
        path.write_text(source)
        options = ["-w", "--target", configuration.target, *configuration.flags]
        compiled = execute([self.mincc, *options, path, "-o", executable], 10)
        if compiled.status != 0:
            return Difference(f"compile status {compiled.status}: {gist(compiled.errors)}", compiled.errors)
        emulator = [] if configuration.target == platform.machine() else [f"qemu-{configuration.target}"]
        actual = execute([*emulator, executable], 10, {"MINCC_GC_STRESS": "1"} if configuration.stress else None)
        if actual.agrees_with(expected):
            return None
        kind = "wrong output" if actual.status == expected.status else f"run status {actual.status}"
        return Difference(kind, f"{first_mismatch(expected.output, actual.output)}\n{actual.errors}")

    def check(self, path: Path) -> Outcome:
        return execute([self.mincc, "check", "-w", path], 10)

    def passes(self) -> list[str]:
        listing = execute([self.mincc, "--list-passes"], 10).output.decode()
        return [line.split()[0] for line in listing.splitlines() if line.startswith("  ")]


def gist(errors: str) -> str:
    """The start of a message, less the words that change as a program shrinks."""
    words = errors.strip().partition("\n")[0].split()
    return " ".join([word for word in words if word.strip(":,`'").replace("-", "").isalpha()][:12])


def first_mismatch(expected: bytes, actual: bytes) -> str:
    pairs = enumerate(zip(expected, actual))
    position = next((index for index, (left, right) in pairs if left != right), min(len(expected), len(actual)))
    window = slice(max(0, position - 30), position + 50)
    return f"from byte {window.start}, OCaml prints {expected[window]!r}\nand mincc prints {actual[window]!r}"
