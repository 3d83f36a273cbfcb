"""Runs a command under limits on processor time and output."""

import contextlib
import os
import resource
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

MAX_FILE_BYTES = 64 << 20


class Outcome(NamedTuple):
    status: int  # negative for a signal
    output: bytes
    errors: str

    def agrees_with(self, other: "Outcome") -> bool:
        """The text of an uncaught exception is not OCaml's, so standard error does not count."""
        return (self.status, self.output) == (other.status, other.output)


def execute(command: Sequence[str | Path], seconds: int, settings: dict[str, str] | None = None) -> Outcome:
    """The limit is on processor time, so a busy machine causes no false alarm."""
    environment = os.environ | settings if settings else None
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors, env=environment)
        with contextlib.suppress(ProcessLookupError):
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (seconds, seconds))
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
        process.wait()
        output.seek(0)
        errors.seek(0)
        return Outcome(process.returncode, output.read(), errors.read(4000).decode(errors="replace"))
