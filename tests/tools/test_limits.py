"""Compiled programs at the limits: of memory, and of what a target's branches, offsets and calls can reach."""

from workspace import TARGETS, Workspace

LIMITED = "ulimit -v 262144; ./program"


class Memory(Workspace):
    def build(self, source: str) -> None:
        self.write("program.ml", f'let () = print_string "before"\n{source}')
        self.mincc("program.ml", "-o", "program")

    def check_failure(self, exception: str) -> None:
        result = self.shell(LIMITED, status=2)
        self.assertEqual((result.stdout, result.stderr), ("before", f"Fatal error: exception {exception}\n"))

    def test_a_list_without_end(self) -> None:
        self.build("let rec grow list = grow (ref 0 :: Sys.opaque_identity list)\nlet () = grow []")
        self.check_failure("Out_of_memory")

    def test_arrays_without_end(self) -> None:
        self.build("let rec grow list = grow (Bytes.create 999_999 :: Sys.opaque_identity list)\nlet () = grow []")
        self.check_failure("Out_of_memory")

    def test_recursion_without_end(self) -> None:
        self.build("let rec down n = down (n + 1) / down n\nlet () = print_int (down 0)")
        self.check_failure("Stack_overflow")

    def test_garbage_is_collected_before_memory_runs_out(self) -> None:
        self.build(
            "let kept = Array.make 100 []\n"
            "let () = for i = 0 to 399 do kept.(i mod 100) <- List.init 50_000 succ done\n"
            "let () = print_int (Array.fold_left (fun n list -> n + List.length list) 0 kept)"
        )
        self.assertEqual(self.shell(LIMITED).stdout, "before5000000")

    def test_a_stream_leaves_nothing_behind(self) -> None:
        self.build(
            "type stream = Cons of int * stream Lazy.t\n"
            "let rec from n = Cons (n, lazy (from (n + 1)))\n"
            "let rec nth (Cons (x, rest)) n = if n = 0 then x else nth (Lazy.force rest) (n - 1)\n"
            "let () = print_int (nth (from 0) 10_000_000)"
        )
        report = self.shell("MINCC_STATS=1 ./program").stderr
        allocated, promoted = [int(word) for word in report.splitlines()[0].split() if word.isdigit()]
        self.assertLess(promoted, allocated / 10)


class Reach(Workspace):
    def check(self, source: str, expected: int) -> None:
        self.write("program.ml", source)
        for target in TARGETS:
            with self.subTest(target):
                self.assertEqual(self.mincc("run", "-O0", "--target", target, "program.ml").stdout, str(expected))

    def check_loop_of(self, steps: int) -> None:
        """Tests of a bit, a bounds check, the heap check and the barrier all jump over the loop's body."""
        body = "".join(f"a.({step % 4}) <- [ i + {step} ];\n" for step in range(steps))
        self.check(
            "let a = Array.make 4 []\nlet () = Gc.minor ()\n"
            f"let () = for i = -3 to 4 do if i >= 0 && i land 2 = 0 then ({body}) done\n"
            "let () = print_int (List.hd a.(3))",
            4 + steps - 1,
        )

    def test_a_function_of_over_32_kilobytes(self) -> None:
        self.check_loop_of(400)

    def test_a_function_of_over_a_megabyte(self) -> None:
        self.check_loop_of(16_000)

    def test_an_object_of_over_32_kilobytes(self) -> None:
        count = 4200
        fields = "; ".join(f"mutable f{n} : int list" for n in range(count))
        values = "; ".join(f"f{n} = x" for n in range(count))
        self.check(
            f"type t = {{ {fields} }}\nlet make x = {{ {values} }}\nlet r = make [ 1 ]\n"
            f"let () = Gc.minor (); r.f{count - 1} <- List.init 5 succ; Gc.minor ()\n"
            f"let () = print_int (List.length r.f{count - 1} + List.length r.f{count - 2})",
            6,
        )
