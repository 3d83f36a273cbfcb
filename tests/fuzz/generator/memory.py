"""Runs of loads and stores through names that may mean the same object, with exceptions in between."""

from .code import Code, code, joined, optional
from .control import at_place, places, read, write
from .functions import attribute, call
from .mltypes import FLOAT, INT, UNIT, Type, applied
from .observe import show, show_all
from .scope import Scope, Variable
from .values import construct

STEPS = ["write"] * 5 + ["read"] * 3 + ["fail"] * 3 + ["loop", "call"]
FAILURES = ("ignore (7 / (N - «0 1 2»))", "ignore [| 1; 2 |].(N)", "if N = «0 1 2» then raise Exit")


def holder_type(scope: Scope) -> Type:
    element = scope.pick((INT, INT, FLOAT, scope.comparable_type()))
    records = [
        each
        for each in scope.program.favourites
        if scope.declarations.comparable(each) and any(place.mutable for place in places(scope, "", each, 1))
    ]
    return scope.pick((applied("ref", element), applied("array", element), *records))


def steps(scope: Scope, holders: list[Variable], number: Variable, count: int) -> Code:
    """What is read is printed only at the end, so that no call separates the loads from the stores."""
    inner = scope.bind(number, *holders)
    reachable = [place for each in holders for place in places(scope, each.name, each.type, 1)]
    made, loaded = [], []
    place = scope.pick(reachable)
    for _ in range(count):
        kind = scope.pick(STEPS)
        if scope.chance(0.5):
            place = scope.pick(reachable)
        step: Code | None = None
        if kind == "read":
            loaded.append(scope.variable(place.type))
            made.append(optional(f"let {loaded[-1].name} = {{}} in\n ", at_place(inner, place)))
            inner = inner.bind(loaded[-1])
        elif kind == "write" and place.mutable:
            value = read(inner, place.type, 0) if scope.chance(0.2) else None
            value = value or inner.expression(place.type, scope.pick((0, 0, 0, 2)))
            step = code("{} <- {}", at_place(inner, place), value)
        elif kind == "fail":
            step = Code(scope.choose(scope.pick(FAILURES)).replace("N", number.name))
        elif kind == "loop" and count > 3:
            step = code(scope.choose(f"for _ = 1 to «{number.name} {number.name} 2» do {{}} done"),
                        steps(inner.repeated(3), holders, number, 3))
        elif kind == "call":
            step = call(inner, UNIT, 2) or write(inner, UNIT, 3)
        if step:
            made.append(optional("({});\n ", step))
    return code("{}{}()", joined("", made), show_all(scope, loaded))


def aliased_stores(scope: Scope, type_: Type, size: int) -> Code | None:
    if size < 6 or not scope.can_repeat(40):
        return None
    holder, name, number = holder_type(scope), scope.fresh("f"), scope.variable(INT)
    objects, parameters = ([scope.variable(holder) for _ in range(2)] for _ in range(2))
    made = [code(f"let {each.name} = {{}} in\n ", construct(scope, holder, 0)) for each in objects]
    touched = parameters + objects[: scope.chance(0.3)]
    body = steps(scope._replace(variables=()).repeated(8), touched, number, scope.between(4, 9))
    first, second = (each.name for each in objects)
    state = joined("; ", [show(scope, holder, Code(each.name)) for each in objects])
    template = (
        f"({{}}let{attribute(scope)} {name} {parameters[0].name} {parameters[1].name} {number.name} =\n {{}} in\n"
        f" for n = 0 to 7 do (try {name} (if n < 7 then {first} else {second})"
        f" (if n < 4 then {first} else {second}) (n land 3) with e -> show_exn e); {{}} done; {{}})"
    )
    scope.program.cost += 200 * scope.repeats
    return code(template, joined("", made), body, state, scope.expression(type_, 1))
