"""Loops, above all those whose indices come near the ends of an array."""

from .code import Code, code, joined, optional
from .functions import attribute
from .mltypes import BOOL, FLOAT, INT, UNIT, Type, applied
from .observe import show_all
from .scope import Scope, Variable


def for_loop(scope: Scope, _: Type, size: int) -> Code | None:
    if not scope.can_repeat(8):
        return None
    index = scope.variable(INT)
    bounds = scope.pick(
        (
            "«0 1 (-2)» to {} land 7",
            "{} land 7 downto «0 1 (-2)»",
            "{} land 3 to «0 2 3 4 7»",
            "max_int - {} land 3 to max_int",
            "min_int + {} land 3 downto min_int",
        )
    )
    body = scope.bind(index).repeated(6).expression(UNIT, size + 2)
    return code(f"(for {index.name} = {{}} do\n {{}} done)", scope.fill(scope.choose(bounds), 2, INT), body)


def while_loop(scope: Scope, _: Type, size: int) -> Code | None:
    if not scope.can_repeat(8):
        return None
    counter, index = scope.fresh("n"), scope.variable(INT)
    inner = scope.repeated(6)
    condition = optional(" && {}", inner.expression(BOOL, 3)) if scope.chance(0.4) else Code("")
    head = scope.choose(f"let {counter} = ref «0 1 (-3) (opaque(0))» in while !{counter} «< <=» «3 6 (opaque(5))»")
    step = scope.choose(f"let {index.name} = !{counter} in {counter} := !{counter} + «1 1 2 3»")
    return code(f"({head}{{}} do {step};\n {{}} done)", condition, inner.bind(index).expression(UNIT, size + 2))


class ArrayLoop:
    """A few arrays, which may be the same one, and loops that combine their elements."""

    def __init__(self, scope: Scope, element: Type) -> None:
        self.scope = scope
        self.element = element
        self.arrays = [scope.variable(applied("array", element)) for _ in range(scope.between(1, 3))]
        self.total = scope.variable(applied("ref", element))
        self.length = scope.fresh("n")
        self.offset = scope.fresh("k")
        self.wildness = scope.pick((0.1, 0.3, 0.6))

    def setup(self) -> Code:
        scope, length = self.scope, self.length
        size = scope.pick((0, 1, 2, 3, 4, 5, 7, 8, 9, 12, 16, 17, 19))
        lines = [Code(scope.choose(f"let {length} = «opaque opaque Fun.id» {size} in\n "))]
        for position, array in enumerate(self.arrays):
            index = scope.variable(INT)
            count = self.vary(length, f"«({length}+1) (abs({length}-1)) {size}»")
            first = {INT: f"{index.name} * 3 + {{}}", FLOAT: f"float {index.name} +. {{}}"}.get(self.element, "{}")
            fill = scope.bind(index).repeated(10).fill(first, 2, self.element)
            made = code(f"Array.init {count} (fun {index.name} -> {{}})", fill)
            if position > 0 and scope.chance(0.25):
                made = Code(scope.choose(f"«opaque Fun.id» {self.arrays[0].name}"))
            lines.append(code(f"let {array.name} = {{}} in\n ", made))
        lines.append(scope.fill(f"let {self.total.name} = ref {{}} in\n ", 1, self.element))
        return joined("", lines)

    def vary(self, usual: str, unusual: str) -> str:
        return self.scope.choose(unusual) if self.scope.chance(self.wildness) else usual

    def cell(self, indices: list[str]) -> str:
        i, j, n, k = self.scope.pick(indices), self.scope.pick(indices), self.length, self.offset
        shifted = f"{i}+1 {i}-1 {i}+2 {i}+{k} {i}-{k} {i}+{j} {i}-{j} {n}-{i} {n}-1-{i}"
        index = self.vary(i, f"«{shifted} {shifted} 2*{i} {k}*{i} {i}/2 0 {k} {k} {k} {n}-1»")
        return f"{self.scope.pick(self.arrays).name}.({index})"

    def value(self, indices: list[str], depth: int) -> str:
        scope = self.scope
        if depth > 0 and self.element in (INT, FLOAT) and scope.chance(0.7):
            operator = scope.choose("«+ + - * land lxor»" if self.element == INT else "«+. +. -. *. /.»")
            return f"({self.value(indices, depth - 1)} {operator} {self.value(indices, depth - 1)})"
        others = {INT: f"«{indices[-1]} 3 {self.length} (9/{self.offset})»", FLOAT: f"«(float({indices[-1]})) 0.1 2.»"}
        if scope.chance(0.25):
            return scope.choose(others.get(self.element, "!" + self.total.name))
        return self.cell(indices)

    def step(self, indices: list[str], size: int) -> Code:
        scope, total = self.scope, self.total.name
        if scope.chance(0.2):
            known = scope.bind(*self.arrays, self.total, *(Variable(each, INT) for each in indices))
            return known.repeated(30 ** len(indices)).expression(UNIT, size)
        if len(indices) == 1 and scope.can_repeat(100) and scope.chance(0.15):
            return self.loop(indices, size)
        operator = {INT: "«+ + lxor»", FLOAT: "«+. *.»"}.get(self.element)
        value = self.value(indices, scope.between(0, 2))
        update = f"{total} := !{total} {operator} {value}" if operator else f"{total} := {value}"
        action = update if scope.chance(0.35) else f"{self.cell(indices)} <- {value}"
        if scope.chance(0.2):
            test = f"{indices[-1]} «< <= > >= <>» «0 1 {self.length} {self.length}-1»"
            if scope.declarations.comparable(self.element) and scope.chance(0.5):
                test = f"{self.cell(indices)} «< > =» !{total}"
            action = f"if {test} then {action}"
        return Code(scope.choose(f"({action})"))

    def loop(self, outer: list[str], size: int) -> Code:
        scope, index = self.scope, self.scope.fresh("i")
        limit = scope.pick((self.length, f"Array.length {scope.pick(self.arrays).name}", *outer))
        low = self.vary("0", f"«1 1 2 (-1) {self.offset} {self.offset}»")
        high = limit + self.vary(" - 1", " - «0 2 2 3»")
        steps = [optional("{}; ", self.step([*outer, index], size // 2)) for _ in range(scope.pick((1, 1, 2, 3)))]
        stride = scope.pick((1, 1, 2, 3))
        template = scope.pick(
            (
                *[f"for {index} = {low} to {high} do {{}}() done"] * 3,
                f"for {index} = {high} downto {low} do {{}}() done",
                f"let rec go {index} = if {index} <= {high} then ({{}}go ({index} + {stride})) in go {low}",
                f"let rec go {index} = if {index} < {low} then () else ({{}}go ({index} - {stride})) in go ({high})",
                f"let r = ref {low} in while !r < {high} + 1 do let {index} = !r in {{}}r := !r + {stride} done",
            )
        )
        return code(f"({template})", joined("", steps))

    def trials(self, size: int) -> Code:
        """Runs a loop with lengths and offsets that are right, and just wrong."""
        arrays = " ".join(each.name for each in self.arrays) if self.scope.chance(0.7) else ""
        n, k, state = self.length, self.offset, ", ".join(each.name for each in (self.total, *self.arrays))
        template = (
            f"(let{attribute(self.scope)} run {arrays} {n} {k} = {{}} in\n"
            f" for t = 0 to 11 do (try run {arrays} ({n} + 1 - t / 4) (2 - t mod 4) with e -> show_exn e);"
            f" show_int (Hashtbl.hash ({state})) done);\n "
        )
        return optional(template, self.loop([], size))


def array_loop(scope: Scope, type_: Type, size: int) -> Code | None:
    if size < 8 or not scope.can_repeat(100):
        return None
    element = scope.pick((INT, INT, INT, FLOAT, scope.comparable_type()))
    loop = ArrayLoop(scope, element)
    setup = loop.setup()
    loops = joined("", [loop.trials(size // 2) for _ in range(scope.between(1, 2))])
    scope.program.cost += 500 * scope.repeats
    results = [*loop.arrays, loop.total]
    return code("({}{}{}{})", setup, loops, show_all(scope, results), scope.bind(*results).expression(type_, 2))


def churn(scope: Scope, type_: Type, size: int) -> Code | None:
    """Young values stored into an old array, which may be large, with collections in between."""
    if scope.repeats > 1 or size < 8:
        return None
    element = scope.pick((scope.comparable_type(), applied("list", INT), applied("option", FLOAT)))
    index, array, length = scope.variable(INT), scope.fresh("old"), scope.pick((3, 40, 300, 1100, 9000, 70000))
    young = scope.without_code().bind(index).repeated(40).expression(element, size // 2)
    cell = f"{array}.({index.name} * 7919 mod {length})"
    collect = scope.choose(f"if {index.name} mod «7 16» = 0 then Gc.«minor minor minor major» ()")
    template = (
        f"(let {array} = Array.make {length} {{}} in\n"
        f" for {index.name} = 1 to 40 do {cell} <- {{}}; {collect} done;\n"
        f" for {index.name} = 1 to 41 do let {array} = {cell} in {{}}() done; {{}})"
    )
    shown = show_all(scope, [Variable(array, element)])
    scope.program.cost += 2000
    return code(template, scope.expression(element, 1), young, shown, scope.expression(type_, 2))
