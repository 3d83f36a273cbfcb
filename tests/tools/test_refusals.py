"""Past each stated limit comes a located refusal, and just short of the limit on nesting all is well."""

from workspace import Workspace


def doubling(first: str, step: str, last: str) -> str:
    """Forty definitions, each of which uses the one before twice."""
    return "\n".join([first, *(step.format(this=index + 1, before=index) for index in range(40)), last])


class Refusals(Workspace):
    def assert_refused(self, source: str, reason: str) -> None:
        self.write("large.ml", source)
        self.assertRegex(self.refusal("large.ml", "-o", "large.s"), rf"^large\.ml:\d+:\d+: error: .*{reason}")

    def test_deep_nesting(self) -> None:
        self.assert_refused("(" * 60_000 + "1" + ")" * 60_000, "nested more than")

    def test_nesting_within_the_limit(self) -> None:
        self.write("deep.ml", "let () = print_int (1" + " + 1" * 49_000 + ")")
        self.assertEqual(self.mincc("run", "deep.ml").stdout, "49001")

    def test_a_huge_file(self) -> None:
        self.assert_refused(" " * (33 << 20), "larger than 32 MiB")

    def test_a_huge_type(self) -> None:
        source = doubling("let f0 x = (x, x)", "let f{this} x = f{before} (f{before} x)", "")
        self.assert_refused(source, "too large")

    def test_too_many_instances(self) -> None:
        step = "let f{this} x = f{before} (x, 1); f{before} (x, 1.)"
        self.assert_refused(doubling("let f0 x = print_int (Hashtbl.hash x)", step, "let () = f40 1"), "10,000 types")

    def test_too_many_functor_applications(self) -> None:
        step = "module F{this} (X : sig end) = struct include F{before} (X) include F{before} (X) end"
        source = doubling("module F0 (X : sig end) = struct end", step, "module M = F40 (struct end)")
        self.assert_refused(source, "20,000 times")

    def test_a_huge_signature(self) -> None:
        step = "module type S{this} = sig module A : S{before} module B : S{before} end"
        source = doubling("module type S0 = sig type t end", step, "module F (X : S40) : S40 = X")
        self.assert_refused(source, "over 200,000 modules")
