"""The installed tree, the Debian package and the CMake package, each used outside the checkout."""

import shutil
from pathlib import Path

from workspace import HELLO, MINCC, TARGETS, Workspace

PROJECT = """\
cmake_minimum_required(VERSION 3.25)
project(homework NONE)
find_package(mincc 0.1 REQUIRED)
mincc_add_executable(hello hello.ml OPTIONS -O1)
"""


class Installing(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.write("hello.ml", HELLO)

    def install_and_move(self) -> Path:
        self.execute("cmake", "--install", MINCC.parent, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "second place")

    def assert_runs_everywhere(self, mincc: Path) -> None:
        self.assertTrue(TARGETS)
        for target in TARGETS:
            self.assertEqual(self.execute(mincc, "run", "--target", target, "hello.ml").stdout, "hello\n")

    def test_a_moved_tree_works_through_a_link(self) -> None:
        (self.folder / "link").symlink_to(self.install_and_move() / "bin" / "mincc")
        self.assert_runs_everywhere(self.folder / "link")

    def test_a_target_without_its_runtime_still_writes_assembly(self) -> None:
        tree = self.install_and_move()
        shutil.rmtree(tree / "lib" / "mincc")
        self.execute(tree / "bin" / "mincc", "hello.ml", "-o", "hello.s")
        self.assertIn("gcc-riscv64-linux-gnu", self.execute(tree / "bin" / "mincc", "hello.s", status=1).stderr)

    def test_find_package(self) -> None:
        self.write("CMakeLists.txt", PROJECT)
        self.execute("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.install_and_move()}")
        self.assertEqual(self.shell("cmake --build build >&2; build/hello").stdout, "hello\n")
        self.write("hello.ml", "let () = print_int 2\n")
        self.assertEqual(self.shell("cmake --build build >&2; build/hello").stdout, "2")

    def test_the_debian_package(self) -> None:
        self.execute("cpack", "--config", MINCC.parent / "CPackConfig.cmake", "-B", self.folder)
        self.assertIn("qemu-user", self.shell("dpkg-deb --field mincc_*.deb Depends").stdout)
        self.shell("dpkg-deb --extract mincc_*.deb root")
        self.assert_runs_everywhere(self.folder / "root/usr/bin/mincc")
        for name in ("mincc/Makefile.inc", "man/man1/mincc.1", "bash-completion/completions/mincc"):
            self.assertTrue((self.folder / "root/usr/share" / name).is_file(), name)
