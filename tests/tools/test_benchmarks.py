"""The benchmarks print what they should, on their small inputs, and the command that measures them works."""

from workspace import MINCC, ROOT, TARGETS, Workspace


class Benchmarks(Workspace):
    def test_small_inputs(self) -> None:
        for expected in (ROOT / "bench").rglob("*.small.out"):
            name = expected.name.removesuffix(".small.out")
            for suffix, original in {"ml": "ml", "in": "small.in", "out": "small.out"}.items():
                (self.folder / f"{name}.{suffix}").symlink_to(expected.with_name(f"{name}.{original}"))
        for target in TARGETS:
            self.mincc("test", "--verify", "--timeout", "120", "--target", target, ".")

    def test_the_command(self) -> None:
        self.environment["XDG_CACHE_HOME"] = str(self.temporary)
        for measure in ("run", "compile", "instructions"):
            table = self.execute(ROOT / "bench/run", "--mincc", MINCC, "--quick", "--measure", measure, "mc_mandel")
            self.assertRegex(table.stdout, r"geometric mean, mincaml +\d+\.\d\dx")
