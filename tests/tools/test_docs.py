"""The commands in the manual work, and print what it says they do. CONTRIBUTING.md describes the markup.

With UPDATE_DOCS=1 in the environment, listings that differ are rewritten.
"""

import os
import re
import shutil
from pathlib import Path

from workspace import MINCC, ROOT, Workspace

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.md")])
BLOCK = re.compile(r"(?:<!-- (?P<note>[^\n]*) -->\n+)?^```(?P<kind>\w*)\n(?P<text>.*?)^```$", re.MULTILINE | re.DOTALL)


def agrees(listing: str, output: str) -> bool:
    """In a listing, `...` stands for any lines if it is alone on one, and else for any part of a line."""
    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in listing.splitlines()
    )
    return re.fullmatch(pattern, output) is not None


class Manual(Workspace):
    def enter_checkout(self, page: Path) -> None:
        """Work in a copy of the tree, with the compiler under test as its build/mincc."""
        self.setUp()
        shutil.copytree(ROOT, self.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "build", "build-*"))
        (self.folder / "build").mkdir()
        (self.folder / "build" / "mincc").symlink_to(MINCC)
        if page.parent.name != "docs":
            self.folder /= page.parent.relative_to(ROOT)

    def replay(self, session: str) -> str:
        """The session as it really goes. A listing that agrees with the output stays as it is."""
        result = ""
        for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
            command, _, listing = step.partition("\n")
            output = self.execute("bash", "-c", f"exec 2>&1; {command}\ntrue").stdout
            output = "".join(line.rstrip() + "\n" for line in output.rstrip().splitlines())
            result += f"$ {command}\n{listing if agrees(listing, output) else output}"
        return result

    def follow(self, block: re.Match[str]) -> str:
        note, kind, text = block["note"] or "", block["kind"], block["text"]
        if note.startswith("first: "):
            self.shell(note.removeprefix("first: "))
        if note.startswith("file: "):
            self.write(note.removeprefix("file: "), text)
        elif kind == "sh" and not note.startswith("not run: "):
            self.shell(text)
        elif kind == "console" and not note.startswith("not run: "):
            return block[0].removesuffix(text + "```") + self.replay(text) + "```"
        return block[0]

    def test_commands(self) -> None:
        self.maxDiff = None
        for page in PAGES:
            with self.subTest(page.name):
                self.enter_checkout(page)
                actual = BLOCK.sub(self.follow, page.read_text())
                if os.environ.get("UPDATE_DOCS"):
                    page.write_text(actual)
                self.assertEqual(page.read_text(), actual)

    def test_links(self) -> None:
        for page in PAGES:
            prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
            links = re.findall(r"\]\(([^)#:]+)[#)]", prose)
            self.assertEqual([link for link in links if not (page.parent / link).exists()], [], page)
