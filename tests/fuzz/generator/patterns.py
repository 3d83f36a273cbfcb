"""Patterns and matches."""

import re

from .code import Code, code, joined, optional, text
from .mltypes import BOOL, EXN, INT, Shape, Type, applied
from .observe import using
from .scope import Scope, Variable
from .values import LITERALS, integer, number


class Patterns:
    """Makes one pattern, and collects the variables that it binds."""

    def __init__(self, scope: Scope, refutable: bool = True, read_mutable: bool = True, binds: bool = True) -> None:
        self.scope = scope
        self.refutable = refutable
        self.read_mutable = read_mutable  # false if a guard or a later argument could change what was matched
        self.binds = binds
        self.bound: list[Variable] = []

    def name(self, type_: Type) -> str:
        if not self.binds or self.scope.chance(0.15):
            return "_"
        self.bound.append(self.scope.variable(type_))
        return self.bound[-1].name

    def pattern(self, type_: Type, depth: int) -> str:
        if depth == 0:
            return self.name(type_)
        if self.refutable and self.scope.chance(0.12):
            return self.alternatives(type_, depth)
        result = self.structure(type_, depth)
        if self.scope.chance(0.08) and (alias := self.name(type_)) != "_":
            return f"({result} as {alias})"
        return result

    def part(self, type_: Type, depth: int) -> str:
        return self.pattern(type_, depth - 1 if self.scope.chance(0.55) else 0)

    def alternatives(self, type_: Type, depth: int) -> str:
        """An or-pattern. Its sides bind one variable, in different places, if they have a type in common."""
        sides = [Patterns(self.scope, True, self.read_mutable, self.binds) for _ in range(self.scope.between(2, 3))]
        texts = [side.structure(type_, depth) for side in sides]
        common = [each.type for each in sides[0].bound if all(each.type in dict(s.bound).values() for s in sides)]
        shared = self.name(common[0]) if common else "_"
        for index, side in enumerate(sides):
            fitting = [each for each in side.bound if each.type in common[:1]]
            kept = self.scope.pick(fitting) if fitting else None
            for each in side.bound:
                texts[index] = rename(texts[index], each.name, shared if each == kept else "_")
        return "(" + " | ".join(texts) + ")"

    def shape(self, shape: Shape, depth: int) -> str:
        parts = [self.part(each.type, depth) if self.read_mutable or not each.mutable else "_" for each in shape.fields]
        return shape.template().format(*parts)

    def structure(self, type_: Type, depth: int) -> str:
        shapes = self.scope.declarations.shapes_of(type_)
        if len(shapes) == 1 or (shapes and self.refutable):
            return self.shape(self.scope.pick(shapes), depth)
        if type_.name == "unit":
            return "()"
        if type_.name == "ref" and self.read_mutable:
            return f"{{ contents = {self.part(type_.arguments[0], depth)} }}"
        return self.test(type_, depth) if self.refutable else self.name(type_)

    def test(self, type_: Type, depth: int) -> str:
        scope = self.scope
        if type_.name == "int":
            literal = integer(scope)
            # OCaml 4.13 and 5.3 miscompile some matches that name min_int.
            return "0" if literal == number(-(2**62)) else literal
        if type_.name == "char" and scope.chance(0.5):
            return scope.pick(["'a' .. 'z'", "'0' .. 'b'", r"'\000' .. '\127'", r"'\128' .. '\255'"])
        if type_.name == "float":
            return scope.choose("«0. (-0.) 1. 2. 0.5»")
        if type_.name == "exn":
            if scope.exceptions and scope.chance(0.7):
                return self.shape(scope.pick_recent(scope.exceptions), depth)
            return scope.choose("«Exit Not_found Division_by_zero (Failure(_)) (Invalid_argument(_))»")
        if type_.name in LITERALS and type_.name != "bytes":
            return scope.pick(LITERALS[type_.name])
        if type_.name == "list" and scope.chance(0.6):
            return f"({self.part(type_.arguments[0], depth)} :: {self.part(type_, depth)})"
        if type_.name == "list" or (type_.name == "array" and self.read_mutable):
            inside = "; ".join(self.part(type_.arguments[0], depth) for _ in range(scope.between(0, 2)))
            return f"[{inside}]" if type_.name == "list" else f"[| {inside} |]"
        return self.name(type_)


def rename(pattern: str, name: str, new_name: str) -> str:
    if new_name == "_":
        pattern = re.sub(rf" as {name}\b", "", pattern)
    return re.sub(rf"\b{name}\b", new_name, pattern)


def cases(scope: Scope, subject: Type, result: Type, size: int, count: int, prefix: str = "") -> Code:
    guarded = scope.chance(0.3)
    made = []
    for part in scope.split(size, count):
        patterns = Patterns(scope, read_mutable=not guarded)
        head = text(prefix + patterns.pattern(subject, 3))
        inner = scope.bind(*patterns.bound)
        guard = optional(" when {}", inner.expression(BOOL, 3)) if guarded and scope.chance(0.5) else Code("")
        made.append(optional("\n | {}{} -> {}", head, guard, using(scope, patterns.bound, result, part)))
    return joined("", made)


def all_cases(scope: Scope, subject: Type, result: Type, size: int) -> Code:
    count = scope.between(1, 4) if scope.chance(0.85) else scope.between(5, 12)
    last = Code("") if scope.chance(0.02) else code("\n | _ -> {}", scope.expression(result, size // 4))
    return code("{}{}", cases(scope, subject, result, size * 3 // 4, count), last)


def subject_type(scope: Scope) -> Type:
    return scope.pick_recent(scope.variables).type if scope.variables and scope.chance(0.6) else scope.any_type()


def match(scope: Scope, type_: Type, size: int) -> Code:
    subject = subject_type(scope)
    if scope.chance(0.25):
        subject = applied("*", subject, subject_type(scope))
    handlers = cases(scope, EXN, type_, 2, 1, "exception ") if scope.chance(0.15) else Code("")
    value = scope._replace(handled=bool(handlers.children)).expression(subject, size // 3)
    return code("(match {} with{}{})", value, handlers, all_cases(scope, subject, type_, size * 2 // 3))


def switch(scope: Scope, type_: Type, size: int) -> Code:
    """A match on nearby integers, which may become a jump table."""
    first = scope.pick((0, 0, 1, -3, 100, 2**31 - 3))
    keys = [key for key in range(first, first + scope.between(4, 10)) if scope.chance(0.85)]
    arms = scope.expressions([type_] * len(keys), size)
    table = joined("", [optional(f" | {key} -> {{}}", arm) for key, arm in zip(keys, arms)])
    subject = scope.fill(scope.choose(f"({{}} «land mod» «7 11 15») + {number(first)}"), 3, INT)
    return code("(match {} with{} | _ -> {})", subject, table, scope.expression(type_, 1))


def function_by_cases(scope: Scope, type_: Type, size: int) -> Code:
    return code("(function{})", all_cases(scope.repeated(3), type_.arguments[0], type_.arguments[1], size))
