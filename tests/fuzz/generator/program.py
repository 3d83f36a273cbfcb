"""A whole program from a seed."""

import random
from dataclasses import dataclass

from . import arithmetic, control, functions, items, loops, memory, operations, patterns, values
from .code import Code, joined
from .mltypes import EXN, Declarations, parse_type
from .observe import with_helpers
from .scope import Program, Rule, Scope

# Each rule with its usual weight, and the type that it makes if it makes only one.
RULES: list[tuple[Rule, float, str]] = [
    (operations.operator, 22, ""),
    (operations.operator, 25, "bool"),
    (operations.polymorphic_operator, 5, ""),
    (values.construct_compound, 12, ""),
    (control.let, 8, ""),
    (control.let_and, 1, ""),
    (control.local_state, 4, ""),
    (control.many_live, 1, ""),
    (control.conditional, 6, ""),
    (control.sequence, 4, ""),
    (control.traced, 3, ""),
    (control.observation, 10, "unit"),
    (control.read, 10, ""),
    (control.write, 50, "unit"),
    (control.call_variable, 10, ""),
    (control.call_variable_and_bind, 6, ""),
    (control.copy_record, 3, ""),
    (control.handler, 2.5, ""),
    (control.raising, 4, ""),
    (control.local_exception, 0.5, ""),
    (patterns.match, 6, ""),
    (patterns.switch, 0.7, ""),
    (patterns.function_by_cases, 4, "->"),
    (loops.for_loop, 12, "unit"),
    (loops.while_loop, 5, "unit"),
    (loops.array_loop, 3, ""),
    (loops.churn, 0.5, ""),
    (memory.aliased_stores, 2, ""),
    (arithmetic.calculation, 2, ""),
    (functions.call, 12, ""),
    (functions.call_and_bind, 4, ""),
    (functions.local_function, 4, ""),
]

# Values flow far only where types often agree, which random types seldom do.
THEMES = [
    ["int -> int", "int -> int", "int -> int -> int", "(int -> int) -> int", "(int -> int) -> int -> int"],
    ["float -> float", "unit -> float", "(float -> float) * int", "(float -> float) option", "float"],
    ["int -> int", "(int -> int) list", "(int -> int) ref", "unit -> int -> int"],
    ["int Seq.t", "int Seq.t", "int -> int Seq.t", "int list"],
    ["int * float", "(int * float) option", "(int * float) array", "(int * float) ref", "(int * float) list"],
    ["int list", "int list", "int list * int list", "int list option"],
]


@dataclass
class Generated:
    body: Code
    declarations: Declarations

    def source(self) -> str:
        return with_helpers(str(self.body))


def generate(seed: int, size: int) -> Generated:
    """A program of about `size` expressions. Each seed favours other rules, so that rare mixtures turn up."""
    chooser = random.Random(seed)
    rules = [(rule, weight * chooser.choice((0.1, 1, 1, 1, 3)), only) for rule, weight, only in RULES]
    scope = Scope(Program(chooser, rules, control.smallest))
    parts = [items.declare_type(scope) for _ in range(scope.between(0, min(3, 1 + size // 30)))]
    scope.program.favourites += [scope.compound_type(2) for _ in range(2)]
    if scope.chance(0.4):
        scope.program.theme = [parse_type(each) for each in scope.pick(THEMES)]
    scope, body = items.structure(scope, size * 2 // 3, scope.between(1, 2 + size // 20))
    scope, last = items.function_item(scope, size // 3)
    parts += [body, last]
    parts += [items.trial(scope, each.type, Code(each.name)) for each in scope.variables[-3:]]
    if scope.chance(0.03):
        parts.append(scope.fill("let () = raise {}\n", 2, EXN))
    return Generated(joined("", parts), scope.declarations)
