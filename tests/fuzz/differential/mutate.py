"""Small changes to a well-typed program, which may or may not leave it well typed."""

import random
import re

from generator.code import text
from generator.program import Generated

EDITS = [
    (r"\brec ", ""), (r"\bmutable ", ""), (r"\blet f", "let rec f"), (r"\band\b", "in let"),
    (r"\+\.", "+"), (r" \+ ", " +. "), (r" :: ", " @ "), (r"; ", ", "), (r", ", "; "), (r" <- ", " := "),
    (r" <- ", " = "), (r"~", "?"), (r"\?", "~"), (r"[~?]l\d+:", ""), (r"\bint\b", "float"), (r"\blist\b", "array"),
    (r"\b(int|float|bool)\b", "'a"), (r"\b(int|float|bool)\b", "_"), (r"\b[vae]\d+\b", "_"), (r" v\d+\b", ""),
    (r"\b[vf]\d+\b", r"(\g<0> : 'a)"), (r"\b[vf]\d+\b", r"(Fun.id \g<0>)"), (r"\bv\d+\b", r"\g<0> \g<0>"),
    (r"\bv\d+\b", "(assert false)"), (r"\bv\d+\b", "[]"), (r"\bv\d+\b", "(ref [])"), (r"\bm\d+ = \w+;", ""),
    (r"\bopen\b", "include"), (r"\binclude X", "open X"), (r"\btype t", "type nonrec t"), (r" = \{", " = private {"),
    (r"(type [ae]\d+) = \w+", r"\1"), (r"\bval \w+ : \w+", ""), (r"\(fun v\d+", "(fun"), (r"\(fun ", "(fun _ "),
    (r" : [^=\n]+ = ", " = "), (r"\blet (f\d+)([^=\n]*)=\n", r"let \1 = Fun.id @@ fun \2 ->"),
]  # fmt: skip


def edit_text(source: str, chooser: random.Random) -> str:
    pattern, replacement = chooser.choice(EDITS)
    if chooser.random() < 0.3:  # one name for another of its kind
        pattern = rf"\b{chooser.choice('vvfmCEtl')}\d+\b"
        replacement = chooser.choice(re.findall(pattern, source) or [""])
    if not (sites := list(re.finditer(pattern, source))):
        return source
    site = chooser.choice(sites)
    return source[: site.start()] + site.expand(replacement) + source[site.end():]


def mutant(program: Generated, seed: int) -> str:
    chooser = random.Random(f"mutation {seed}")
    expressions = [each for each in program.body.descendants() if each.type]
    if chooser.random() < 0.3:  # an expression gives way to one of its parts, or to any other
        node = chooser.choice(expressions)
        other = chooser.choice([each for each in node.descendants() if each.type] or expressions)
        node.template, node.children = "{}", [text(str(other))]
        return program.source()
    source = original = program.source()
    while source == original:
        source = edit_text(source, chooser)
    return source
