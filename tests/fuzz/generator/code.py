"""Program text as a tree, so that the shrinker can cut it without breaking its types."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .mltypes import Type


@dataclass(eq=False, slots=True)
class Code:
    """A format string and what fills its holes. An expression has a type; a part that may be left out says so."""

    template: str
    children: Sequence[Code] = ()
    type: Type | None = None
    optional: bool = False

    def __str__(self) -> str:
        return self.template.format(*[child.__str__() for child in self.children])

    def descendants(self) -> Iterator[Code]:
        for child in self.children:
            yield child
            yield from child.descendants()


def code(template: str, *children: Code) -> Code:
    return Code(template, children)


def text(literal: str) -> Code:
    return Code(literal.replace("{", "{{").replace("}", "}}"))


def optional(template: str, *children: Code) -> Code:
    return Code(template, children, optional=True)


def joined(separator: str, children: Sequence[Code]) -> Code:
    return Code(separator.join(["{}"] * len(children)), children)
