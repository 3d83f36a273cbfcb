"""What is known at one point of the program being generated."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, TypeVar

from .code import Code
from .mltypes import (
    BOOL, BYTES, CHAR, FLOAT, INT, INT32, INT64, STRING, UNIT, Declarations, Shape, Substitution, Type, applied,
    substitute, unify,
)

T = TypeVar("T")

# No expression runs more often than this for each run of its definition, and no call site costs more steps.
MAX_REPEATS = 400
MAX_COST = 6000


class Variable(NamedTuple):
    name: str
    type: Type


class Operation(NamedTuple):
    """An operator, a library function or a generated function: a template with a hole for each parameter."""

    template: str
    parameters: tuple[Type, ...]
    result: Type
    variables: tuple[str, ...] = ()
    cost: int = 1


# A rule makes an expression of a given type and about a given size, or declines.
Rule = Callable[["Scope", Type, int], Code | None]


@dataclass
class Program:
    """What all scopes share."""

    random: Random
    rules: list[tuple[Rule, float, str]]  # with its weight and the name of the type it makes, if only one
    leaf: Callable[[Scope, Type], Code]
    declarations: Declarations = field(default_factory=Declarations)
    favourites: list[Type] = field(default_factory=list)
    theme: list[Type] = field(default_factory=list)  # a few related types that fill half the program
    names: int = 0
    cost: int = 0  # an estimate of the steps that the code generated so far takes
    rules_by_type: dict[str, tuple[list[Rule], list[float]]] = field(default_factory=dict)

    def pick_rule(self, type_: Type) -> Rule:
        if type_.name not in self.rules_by_type:
            fitting = [(rule, weight) for rule, weight, only in self.rules if only in ("", type_.name)]
            totals = itertools.accumulate(weight for _, weight in fitting)
            self.rules_by_type[type_.name] = [rule for rule, _ in fitting], list(totals)
        rules, weights = self.rules_by_type[type_.name]
        return self.random.choices(rules, cum_weights=weights)[0]


class Scope(NamedTuple):
    program: Program
    variables: tuple[Variable, ...] = ()
    functions: tuple[Operation, ...] = ()
    exceptions: tuple[Shape, ...] = ()
    type_variables: tuple[Type, ...] = ()
    repeats: int = 1
    handled: bool = False  # whether a handler is near, so that raising is worthwhile

    @property
    def declarations(self) -> Declarations:
        return self.program.declarations

    def chance(self, probability: float) -> bool:
        return self.program.random.random() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self.program.random.random() * (high - low + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.program.random.random() * len(choices))]

    def pick_recent(self, choices: Sequence[T]) -> T:
        return choices[-1 - int(self.program.random.random() ** 2 * len(choices))]

    def choose(self, template: str) -> str:
        """Replace each «a b c» by one of its words."""
        return re.sub("«(.*?)»", lambda found: self.pick(str(found[1]).split()), template)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.program.random.sample(items, len(items))

    def fresh(self, prefix: str = "v") -> str:
        self.program.names += 1
        return f"{prefix}{self.program.names}"

    def variable(self, type_: Type) -> Variable:
        return Variable(self.fresh(), type_)

    def bind(self, *variables: Variable) -> Scope:
        return self._replace(variables=self.variables + variables)

    def define(self, *functions: Operation) -> Scope:
        return self._replace(functions=self.functions + functions)

    def can_repeat(self, times: int) -> bool:
        return self.repeats * times <= MAX_REPEATS

    def repeated(self, times: int) -> Scope:
        return self._replace(repeats=self.repeats * times)

    def without_code(self) -> Scope:
        """The scope of a closure that is stored by assignment: if it could call others, it could call itself."""
        plain = tuple(each for each in self.variables if not self.declarations.may_hold_code(each.type))
        return self._replace(variables=plain, functions=())

    def any_type(self, depth: int = 2) -> Type:
        if self.type_variables and self.chance(0.25):
            return self.pick(self.type_variables)
        if depth == 2 and self.program.theme and self.chance(0.5):
            return self.pick(self.program.theme)
        if depth == 2 and self.variables and self.chance(0.2):
            return self.pick_recent(self.variables).type
        if depth == 0 or self.chance(0.5):
            common = self.chance(0.85)
            return self.pick((INT, INT, INT, FLOAT, FLOAT, BOOL) if common else RARE_TYPES)
        if self.program.favourites and self.chance(0.3 * depth):
            return self.pick(self.program.favourites)
        return self.compound_type(depth)

    def compound_type(self, depth: int) -> Type:
        if self.declarations.heads and self.chance(0.35):
            head = self.pick(self.declarations.heads)
            return applied(head.name, *(self.any_type(depth - 1) for _ in head.arguments))
        name = self.pick(CONSTRUCTORS)
        count = self.pick((2, 2, 2, 2, 3, 5 if depth == 1 else 3)) if name == "*" else 2 if name == "->" else 1
        return applied(name, *(self.any_type(depth - 1) for _ in range(count)))

    def comparable_type(self) -> Type:
        type_ = self.any_type()
        return type_ if self.declarations.comparable(type_) else INT

    def instantiate(self, operation: Operation, target: Type | None) -> Operation | None:
        """`operation` at types that make its result `target`, if there are any."""
        chosen: Substitution = {}
        if target and not unify(operation.result, target, operation.variables, chosen):
            return None
        if not operation.variables:
            return operation
        for name in operation.variables:
            compared = name.startswith("'e")
            if name not in chosen:
                chosen[name] = self.comparable_type() if compared else self.any_type()
            elif compared and not self.declarations.comparable(chosen[name]):
                return None
        parameters = tuple(substitute(each, chosen) for each in operation.parameters)
        return Operation(operation.template, parameters, substitute(operation.result, chosen), (), operation.cost)

    def expression(self, type_: Type, size: int) -> Code:
        self.program.cost += self.repeats
        result = None
        for _ in range(4 if size > 1 else 0):
            if result := self.program.pick_rule(type_)(self, type_, size - 1):
                break
        result = result or self.program.leaf(self, type_)
        result.type = type_
        return result

    def split(self, size: int, count: int) -> list[int]:
        shares = [self.program.random.random() + 0.1 for _ in range(count)]
        total = sum(shares)
        return [round(size * share / total) for share in shares]

    def expressions(self, types: Sequence[Type], size: int) -> list[Code]:
        return [self.expression(type_, part) for type_, part in zip(types, self.split(size, len(types)))]

    def fill(self, template: str, size: int, *types: Type) -> Code:
        return Code(template, self.expressions(types, size))


RARE_TYPES = (CHAR, CHAR, STRING, STRING, STRING, UNIT, UNIT, INT32, INT64, BYTES)
CONSTRUCTORS = "* * * * list list list array array array ref ref option option -> -> -> lazy_t Seq.t".split()
