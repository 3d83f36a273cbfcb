"""Makes a program smaller while it keeps showing a fault."""

from collections.abc import Callable, Iterator

from generator.code import Code, text
from generator.program import Generated
from generator.values import simplest


def nearest_of_type(node: Code, within: Code) -> Iterator[Code]:
    for child in within.children:
        if child.type == node.type:
            yield child
        else:
            yield from nearest_of_type(node, child)


def replacements(program: Generated, node: Code) -> list[Code]:
    """Some may leave a name unbound. OCaml then rejects the program, which ends that attempt."""
    if node.optional:
        return [Code("")] if node.template else []
    if node.type is None or not node.children:
        return []
    candidates = [text(simplest(program.declarations, node.type)), *nearest_of_type(node, node)]
    return [each for each in candidates if len(str(each)) < len(str(node))][:5]


def shrink(program: Generated, still_fails: Callable[[str], bool]) -> None:
    """Works from the root down and from the end backwards, since uses must go before their definitions."""

    def attempt(node: Code, replacement: Code) -> bool:
        saved = node.template, node.children
        node.template, node.children = replacement.template, replacement.children
        if still_fails(program.source()):
            return True
        node.template, node.children = saved
        return False

    def visit(node: Code, expressions_too: bool) -> None:
        while (expressions_too or node.optional) and any(attempt(node, each) for each in replacements(program, node)):
            pass
        if expressions_too or node.type is None:
            for child in reversed(node.children):
                visit(child, expressions_too)

    visit(program.body, expressions_too=False)
    before = ""
    while before != program.source():
        before = program.source()
        visit(program.body, expressions_too=True)
