"""What OCaml's bytecode compiler and interpreter, the two halves of `ocaml`, make of a program."""

from dataclasses import dataclass
from pathlib import Path

from .process import Outcome, execute

MAX_OUTPUT_BYTES = 1 << 20


class Rejected(Exception):
    """OCaml does not accept the program."""


@dataclass(frozen=True)
class Oracle:
    ocamlc: str
    scratch: Path

    def run_all(self, sources: list[str]) -> list[Outcome | None]:
        """None for a program that does too much. Starting ocamlc is costly, so they share one executable."""
        batch, executable = self.scratch / "batch.ml", self.scratch / "batch"
        wrapper = 'let () = if Sys.argv.(1) = "{}" then let module M = struct\n{}\nend in ()\n'
        batch.write_text("".join(wrapper.format(*each) for each in enumerate(sources)))
        compiled = execute([self.ocamlc, "-w", "-a", batch, "-o", executable], 60)
        if compiled.status != 0:
            raise Rejected(compiled.errors)
        outcomes = [execute([executable, str(index)], 1, {"OCAMLRUNPARAM": "l=1M"}) for index in range(len(sources))]
        return [each if is_modest(each) else None for each in outcomes]

    def run(self, source: str) -> Outcome | None:
        return self.run_all([source])[0]

    def check(self, path: Path) -> Outcome:
        return execute([self.ocamlc, "-w", "-a", "-i", path], 20)


def is_modest(outcome: Outcome) -> bool:
    exhausted = "Stack_overflow" in outcome.errors or "Out_of_memory" in outcome.errors
    return outcome.status >= 0 and len(outcome.output) < MAX_OUTPUT_BYTES and not exhausted
