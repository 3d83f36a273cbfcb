"""The things that bench/run can measure. Each gives a table."""

import re
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import programs
from .programs import BENCH, Cost, Failure, Program
from .table import Cells, Column, Row, Table, ratio_column

OCAML_FLAGS = ["-O3", "-inline", "200", "-w", "-a"]
C_FLAGS = ["-O2", "-ffp-contract=off"]


@dataclass(frozen=True)
class Setup:
    mincc: list[str]
    ocamlopts: list[str]
    runs: int
    reuse_peer_times: bool
    target: str
    passes: list[str]
    scratch: Path

    def build(self, program: Program, *flags: str) -> Path:
        programs.compile_copy([*self.mincc, *flags], program.source, self.scratch)
        return self.scratch / "program"


def ratio(numerator: float | None, denominator: float) -> float | None:
    return numerator / denominator if numerator and denominator else None


def fill(table: Table, chosen: list[Program], measure: Callable[[Program], Cells]) -> Table:
    for program in chosen:
        if sys.stderr.isatty():
            print(f"\033[K{program.name}", end="\r", file=sys.stderr)
        try:
            table.rows.append(Row(program.name, program.group, measure(program)))
        except Failure as failure:
            table.failures.append(f"FAILED {program.name}: {failure}")
    return table


def peer_cost(executable: Path, program: Program, setup: Setup) -> Cost:
    record = executable.with_suffix(".cost")
    best = [Cost(*map(float, record.read_text().split()))] if record.exists() else []
    if best and setup.reuse_peer_times:
        return best[0]
    cost = programs.run(executable, program)
    record.write_text("{0.seconds} {0.mebibytes}\n".format(min([cost, *best])))
    return cost


def run_time(chosen: list[Program], setup: Setup) -> Table:
    def measure(program: Program) -> Cells:
        ours = setup.build(program)
        peers = [programs.cached_build([name, *OCAML_FLAGS], program, ".ml") for name in setup.ocamlopts]
        twins = [programs.cached_build(["gcc", *C_FLAGS], program, ".c")] if program.file(".c").exists() else []
        own_costs, peer_costs, twin_costs = [], [], []
        for _ in range(setup.runs):  # in turn, so that a busy spell slows them all alike
            own_costs.append(programs.run(ours, program))
            peer_costs += [peer_cost(peer, program, setup) for peer in peers]
            twin_costs += [peer_cost(twin, program, setup) for twin in twins]
        own, peer = min(own_costs), min(peer_costs, default=None)
        ocaml = peer.seconds if peer else None
        c = min(twin_costs).seconds if twins else None
        memory = [own.mebibytes, peer.mebibytes if peer else None]
        return [own.seconds, ocaml, ratio(ocaml, own.seconds), c, ratio(c, own.seconds), *memory]

    columns = [Column("mincc", "{:.3f} s"), Column("ocamlopt", "{:.3f} s"), ratio_column("speed-up")]
    columns += [Column("C", "{:.3f} s"), ratio_column("over C")]
    columns += [Column("mincc memory", "{:.0f} MiB"), Column("ocamlopt memory", "{:.0f} MiB")]
    return fill(Table("Run time beside the faster ocamlopt", "program", columns), chosen, measure)


def compile_time(chosen: list[Program], setup: Setup) -> Table:
    def measure(program: Program) -> Cells:
        compilers = [setup.mincc, *([name] for name in setup.ocamlopts)]
        rounds = [
            [programs.compile_copy(compiler, program.source, setup.scratch) for compiler in compilers]
            for _ in range(2 * setup.runs)
        ]
        own, *peers = (1000 * min(times) for times in zip(*rounds))
        peer = min(peers, default=None)
        return [len(program.source.read_text().splitlines()), own, peer, ratio(peer, own)]

    columns = [Column("lines", "{:.0f}"), Column("mincc", "{:.1f} ms"), Column("ocamlopt", "{:.1f} ms")]
    caption = "Processor time from source to executable, beside the faster plain ocamlopt"
    return fill(Table(caption, "program", [*columns, ratio_column("speed-up")]), chosen, measure)


def count_instructions(executable: Path, program: Program, setup: Setup) -> int:
    output = setup.scratch / "output"
    counter = ["env", f"GUEST_OUTPUT={output}", str(BENCH.parent / "scripts" / "count-instructions")]
    count, _ = programs.execute([*counter, f"qemu-{setup.target}", str(executable)], program.file(".small.in"))
    programs.check_output(output.read_bytes(), program.file(".small.out"))
    return int(count)


def code_bytes(compiler: list[str], source: Path, setup: Setup) -> int:
    """The size of the program's own code, without the runtime or libc."""
    programs.execute([*compiler, str(source), "-o", "code.s"], cwd=setup.scratch)
    programs.execute([f"{setup.target}-linux-gnu-gcc", "-c", "code.s"], cwd=setup.scratch)
    sections, _ = programs.execute([f"{setup.target}-linux-gnu-size", "-A", "code.o"], cwd=setup.scratch)
    return sum(int(line.split()[1]) for line in sections.splitlines() if line.startswith(b".text"))


def instructions(chosen: list[Program], setup: Setup) -> Table:
    gcc = [f"{setup.target}-linux-gnu-gcc", *C_FLAGS]

    def measure(program: Program) -> Cells:
        own = count_instructions(setup.build(program, "--target", setup.target), program, setup) / 1e6
        size = code_bytes([*setup.mincc, "--target", setup.target], program.source, setup)
        if not program.file(".c").exists():
            return [own, None, None, size, None]
        c = count_instructions(programs.cached_build([*gcc, "-static"], program, ".c"), program, setup) / 1e6
        return [own, c, own / c, size, code_bytes([*gcc, "-S"], program.file(".c"), setup)]

    columns = [Column("mincc", "{:.2f} M"), Column("gcc", "{:.2f} M"), ratio_column("mincc / gcc")]
    columns += [Column("mincc code", "{:.0f} B"), Column("gcc code", "{:.0f} B")]
    return fill(Table(f"Instructions executed on {setup.target}", "program", columns), chosen, measure)


def pass_worth(chosen: list[Program], setup: Setup) -> Table:
    def seconds(program: Program, *flags: str) -> float:
        executable = setup.build(program, *flags)
        return min(programs.run(executable, program) for _ in range(setup.runs)).seconds

    def assembly(program: Program, *flags: str) -> bytes:
        return programs.execute([*setup.mincc, *flags, "--target", "native", "--emit", "asm", str(program.source)])[0]

    def slowdown(program: Program, name: str) -> float:
        if assembly(program, "--disable-pass", name) == assembly(program):
            return 1.0
        # One just after the other, since a machine's speed drifts.
        return seconds(program, "--disable-pass", name) / seconds(program)

    listing = programs.execute([*setup.mincc, "--list-passes"])[0].decode()
    optional = [line for line in listing.splitlines() if line.startswith("  ") and " -O0 " not in line]
    names = setup.passes or [line.split()[0] for line in optional]
    table = Table("Slow-down without each pass", "pass", [ratio_column("geometric mean"), ratio_column("worst")])
    for name in names:
        try:
            slowdowns = [slowdown(program, name) for program in chosen]
            table.rows.append(Row(name, "", [statistics.geometric_mean(slowdowns), max(slowdowns)]))
        except Failure as failure:
            table.failures.append(f"FAILED without {name}: {failure}")
    return table


def command_times(_: list[Program], setup: Setup) -> Table:
    """Each of mincc's commands on a generated program of each size."""
    source, given = setup.scratch / "sized.ml", setup.scratch / "sized.in"
    given.write_text("1\n")
    commands = ["check", "-o prog.s", "-o prog", "--target riscv64 -o prog", "run", "test --update"]
    commands.append("explore -o page.html")
    rows = [Row(f"mincc {command}", "", []) for command in commands]
    sizes = (10, 1000, 20000)
    for size in sizes:
        generator = BENCH.parent / "scripts" / "generate-program"
        source.write_bytes(programs.execute([str(generator), "mixed", str(size)])[0])
        for command, row in zip(commands, rows):
            words = [*setup.mincc, *command.split(), source.name]
            row.cells.append(1000 * min(programs.execute(words, given, setup.scratch)[1] for _ in range(setup.runs)))
    columns = [Column(f"{size:,} lines", "{:.0f} ms") for size in sizes]
    return Table("Processor time of each command", "command", columns, rows)


def collection_times(_: list[Program], setup: Setup) -> Table:
    tree_bytes, counts = 31 * 32, (30_000, 300_000)
    executable = setup.build(Program(BENCH / "collector" / "live_data.ml"))

    def seconds(count: int) -> float:
        script = f'echo {count} | MINCC_STATS=1 "$0" 2>&1'
        report = programs.execute(["sh", "-c", script, str(executable)])[0].decode()
        return float(re.findall(r"major, in ([\d.]+) s", report)[0])

    times = [min(seconds(count) for _ in range(setup.runs)) for count in counts]
    rows = [
        Row(f"{count * tree_bytes / 2**20:.0f} MiB", "", [time, time / times[0]])
        for count, time in zip(counts, times)
    ]
    columns = [Column("collecting", "{:.2f} s"), ratio_column("growth")]
    return Table("Time in the collector, as each live object is replaced eight times", "live data", columns, rows)


MEASURES = {
    "run": run_time,
    "compile": compile_time,
    "commands": command_times,
    "instructions": instructions,
    "passes": pass_worth,
    "collector": collection_times,
}
