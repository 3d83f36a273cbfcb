"""Tries a batch of seeds, and writes a report on each difference."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from generator.program import Generated, generate

from .mutate import mutant
from .oracle import Oracle, Rejected
from .process import Outcome
from .shrink import shrink
from .subject import Configuration, Difference, Subject, choose_configuration


@dataclass(frozen=True)
class Settings:
    mincc: Path
    ocamlc: str
    quick_ocamlc: str
    targets: list[str]
    flags: list[str]
    size: int
    verify: float
    shrink: bool
    findings: Path


class Result(NamedTuple):
    seed: int
    verdict: str
    finding: str = ""


class Campaign:
    def __init__(self, settings: Settings, scratch: Path) -> None:
        self.settings = settings
        self.subject = Subject(settings.mincc, scratch)
        self.oracle = Oracle(settings.ocamlc, scratch)
        self.quick_oracle = Oracle(settings.quick_ocamlc, scratch)

    def compare_runs(self, seeds: range) -> list[Result]:
        programs = [generate(seed, self.settings.size) for seed in seeds]
        try:
            outcomes = self.quick_oracle.run_all([each.source() for each in programs])
        except Rejected as error:
            if len(seeds) > 1:
                return [result for seed in seeds for result in self.compare_runs(range(seed, seed + 1))]
            if "Fatal error" in str(error):
                return [Result(seeds[0], "crash OCaml")]
            return [self.report(seeds[0], programs[0].source(), "the generator made a bad program", str(error))]
        return [self.judge(*each) for each in zip(seeds, programs, outcomes)]

    def judge(self, seed: int, program: Generated, expected: Outcome | None) -> Result:
        if not expected:
            return Result(seed, "too long to run")
        configuration = choose_configuration(seed, self.settings.targets, self.settings.verify)
        configuration = configuration.with_flags(*self.settings.flags)
        source = program.source()
        difference = self.subject.difference(source, configuration, expected)
        if not (difference := difference and self.confirm(self.oracle, source, configuration)):
            return Result(seed, "same")
        detail = difference.detail
        if self.settings.shrink:
            detail = self.minimise(program, configuration, difference)
        return self.report(seed, program.source(), f"{difference.kind} ({configuration})", detail)

    def confirm(self, oracle: Oracle, source: str, configuration: Configuration) -> Difference | None:
        try:
            expected = oracle.run(source)
        except Rejected:
            return None
        return expected and self.subject.difference(source, configuration, expected)

    def minimise(self, program: Generated, configuration: Configuration, difference: Difference) -> str:
        def still_fails(source: str) -> bool:
            found = self.confirm(self.oracle, source, configuration)
            return found is not None and found.kind == difference.kind

        shrink(program, still_fails)
        source = program.source()
        expected = self.oracle.run(source)
        assert expected
        cures = [
            name
            for name in self.subject.passes()
            if not self.subject.difference(source, configuration.with_flags("--disable-pass", name), expected)
        ]
        final = self.subject.difference(source, configuration, expected) or difference
        return f"{final.detail}\nIt goes away without any one of these passes: {', '.join(cures) or 'none'}"

    def compare_checkers(self, seed: int) -> Result:
        source = mutant(generate(seed, self.settings.size // 2), seed)
        path = self.subject.scratch / "mutant.ml"
        path.write_text(source)
        theirs, ours = self.oracle.check(path), self.subject.check(path)
        if "Multiple definition" in theirs.errors:
            return Result(seed, "not compared")  # `ocaml` allows it at top level, and ocamlc does not
        if (theirs.status, ours.status) in ((0, 0), (2, 1)):
            return Result(seed, "both accept" if ours.status == 0 else "both reject")
        title = f"the type checkers differ: OCaml's status is {theirs.status} and mincc's {ours.status}"
        return self.report(seed, source, title, theirs.errors + ours.errors)

    def report(self, seed: int, source: str, title: str, detail: str) -> Result:
        self.settings.findings.mkdir(parents=True, exist_ok=True)
        path = self.settings.findings / f"seed_{seed}.ml"
        path.write_text(source)
        path.with_suffix(".txt").write_text(f"{title}\n{detail}\n")
        return Result(seed, "different", f"{path}: {title}")


def try_seeds(settings: Settings, mutants: bool, parent: str, seeds: range) -> list[Result]:
    with tempfile.TemporaryDirectory(dir=parent) as scratch:
        campaign = Campaign(settings, Path(scratch))
        return [campaign.compare_checkers(seed) for seed in seeds] if mutants else campaign.compare_runs(seeds)
