"""The benchmark programs, and how to build and run one."""

import fnmatch
import functools
import hashlib
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "mincc-bench"
GROUPS = ("mincaml", "core", "varied", "large")


class Failure(Exception):
    """A program did not build, or did not print what it should."""


@dataclass(frozen=True)
class Program:
    source: Path

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def group(self) -> str:
        if self.source.parent != BENCH:
            return self.source.parent.name
        return "mincaml" if self.name.startswith("mc_") else "core"

    def file(self, suffix: str) -> Path:
        return self.source.with_name(self.name + suffix)


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    mebibytes: float


def select(patterns: list[str]) -> list[Program]:
    everything = [Program(path) for path in sorted(BENCH.rglob("*.ml"))]
    everything = [program for group in GROUPS for program in everything if program.group == group]

    def matches(program: Program, pattern: str) -> bool:
        return pattern == program.group or fnmatch.fnmatch(program.name, pattern)

    for pattern in patterns:
        if not any(matches(program, pattern) for program in everything):
            raise Failure(f"no program or group is called {pattern}")
    return [program for program in everything if any(matches(program, pattern) for pattern in patterns or ["*"])]


def execute(command: list[str], stdin: Path = Path(os.devnull), cwd: Path | None = None) -> tuple[bytes, float]:
    """Run a command that must succeed. Return its output, and its processor time with its children's."""
    if not shutil.which(command[0]):
        raise Failure(f"cannot find {command[0]}")
    with stdin.open() as source, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(command, stdin=source, stdout=output, stderr=errors, cwd=cwd)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            reason = errors.read(400).decode(errors="replace").strip()
            raise Failure(f"{Path(command[0]).name} ended with status {process.returncode}: {reason}")
        return output.read(), usage.ru_utime + usage.ru_stime


def check_output(output: bytes, expected: Path) -> None:
    if output != expected.read_bytes():
        raise Failure(f"the output differs from {expected.name}")


def run(executable: Path, program: Program) -> Cost:
    # A child of this interpreter would inherit its peak memory, so GNU time starts the program.
    with tempfile.NamedTemporaryFile("r") as memory:
        command = ["time", "-f", "%M", "-o", memory.name, "timeout", "60", str(executable)]
        output, seconds = execute(command, program.file(".in"))
        check_output(output, program.file(".out"))
        return Cost(seconds, int(memory.read()) / 1024)


def compile_copy(compiler: list[str], source: Path, directory: Path) -> float:
    """Build `directory`/program from a copy, as ocamlopt litters beside its input. Return the time taken."""
    shutil.copyfile(source, directory / source.name)
    libraries = ["-lm"] if source.suffix == ".c" else []
    return execute([*compiler, source.name, "-o", "program", *libraries], cwd=directory)[1]


@functools.cache
def version(compiler: str) -> bytes:
    return execute([compiler, "--version"])[0]


def cached_build(compiler: list[str], program: Program, suffix: str) -> Path:
    """A peer's executable, built again only if the compiler, the source or the input has changed."""
    source = program.file(suffix)
    key = repr((compiler, version(compiler[0]), source.read_bytes(), program.file(".in").read_bytes()))
    executable = CACHE / f"{program.name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    if not executable.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as directory:
            compile_copy(compiler, source, Path(directory))
            (Path(directory) / "program").rename(executable)
    return executable
