"""OCaml types, and the declarations of variants and records."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple


class Type(NamedTuple):
    """`name` is a type constructor, "*", "->" or a variable.

    A variable such as 'a or 'e stands for any type, one that starts with e for any type that `compare` accepts.
    With a number, as in 'a12, it is the parameter of the polymorphic function or functor being generated.
    There the ML variable of the same name, a12, holds a value of that type.
    """

    name: str
    arguments: tuple[Type, ...] = ()

    def __str__(self) -> str:
        if self.name in ("*", "->"):
            return "(" + f" {self.name} ".join(map(str, self.arguments)) + ")"
        if self.arguments:
            return "(" + ", ".join(map(str, self.arguments)) + ") " + self.name
        return self.name[1:] if self.is_variable and self.name[-1].isdigit() else self.name

    @property
    def is_variable(self) -> bool:
        return self.name[0] == "'"

    def parts(self) -> Iterator[Type]:
        yield self
        for argument in self.arguments:
            yield from argument.parts()


INT, FLOAT, BOOL, CHAR, STRING, UNIT, INT32, INT64, BYTES, EXN = map(
    Type, "int float bool char string unit int32 int64 bytes exn".split()
)
Substitution = dict[str, Type]


def applied(name: str, *arguments: Type) -> Type:
    return Type(name, arguments)


def substitute(type_: Type, substitution: Substitution) -> Type:
    if type_.arguments:
        return Type(type_.name, tuple([substitute(argument, substitution) for argument in type_.arguments]))
    return substitution.get(type_.name, type_)


def unify(scheme: Type, target: Type, variables: tuple[str, ...], substitution: Substitution) -> bool:
    """Bind `variables` so that `scheme` becomes `target`."""
    if scheme.name in variables:
        return substitution.setdefault(scheme.name, target) == target
    if scheme.name != target.name or len(scheme.arguments) != len(target.arguments):
        return False
    return all(unify(*pair, variables, substitution) for pair in zip(scheme.arguments, target.arguments))


def parse_type(text: str) -> Type:
    tokens = ["", *reversed(re.findall(r"->|[()*]|[\w.']+", text))]

    def accept(token: str) -> bool:
        return tokens[-1] == token and bool(tokens.pop())

    def arrow() -> Type:
        factors = [application()]
        while accept("*"):
            factors.append(application())
        left = applied("*", *factors) if len(factors) > 1 else factors[0]
        return applied("->", left, arrow()) if accept("->") else left

    def application() -> Type:
        if accept("("):
            result = arrow()
            accept(")")
        else:
            result = Type(tokens.pop())
        while tokens[-1][:1].isalpha():
            result = applied(tokens.pop(), result)
        return result

    return arrow()


class Field(NamedTuple):
    name: str  # empty for the plain argument of a constructor
    type: Type
    mutable: bool = False


class Shape(NamedTuple):
    """A constructor with its arguments, or a record, whose constructor is empty."""

    constructor: str
    fields: tuple[Field, ...]

    def template(self) -> str:
        """The expression or pattern, with a {} for each field."""
        if not self.fields:
            return self.constructor
        if self.fields[0].name:
            return f"({self.constructor} {{{{ " + "; ".join(f"{each.name} = {{}}" for each in self.fields) + " }})"
        return f"({self.constructor} (" + ", ".join("{}" for _ in self.fields) + "))"


ELEMENT = Type("'a")


@dataclass
class Declarations:
    """The shapes of each declared type. Its parameter, if any, is 'a, and its first shape is not recursive."""

    shapes: dict[str, list[Shape]] = field(default_factory=dict)
    heads: list[Type] = field(default_factory=list)

    def shapes_of(self, type_: Type) -> list[Shape]:
        if type_.name == "*":
            return [Shape("", tuple(Field("", each) for each in type_.arguments))]
        if type_.name == "option":
            return [Shape("None", ()), Shape("Some", (Field("", type_.arguments[0]),))]
        shapes = self.shapes.get(type_.name, [])
        if not type_.arguments:
            return shapes
        instance = {ELEMENT.name: type_.arguments[0]}
        return [
            Shape(name, tuple(Field(each.name, substitute(each.type, instance), each.mutable) for each in fields))
            for name, fields in shapes
        ]

    def reachable(self, type_: Type) -> set[str]:
        """The names of the types that a value of this type may hold."""
        found: set[str] = set()
        pending = [type_]
        while pending:
            for part in pending.pop().parts():
                if part.name not in found:
                    found.add(part.name)
                    pending += [each.type for shape in self.shapes.get(part.name, []) for each in shape.fields]
        return found - {ELEMENT.name}

    def comparable(self, type_: Type) -> bool:
        return not any(name in ("->", "lazy_t", "Seq.t", "exn") or name[:2] == "'a" for name in self.reachable(type_))

    def may_hold_code(self, type_: Type) -> bool:
        return not self.comparable(type_)

    def is_recursive(self, type_: Type, shape: Shape) -> bool:
        return type_.name in self.shapes and any(type_ in each.type.parts() for each in shape.fields)
