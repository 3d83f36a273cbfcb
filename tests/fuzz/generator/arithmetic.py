"""Integer code whose tests imply one another, or nearly do, tried on many inputs."""

from .code import Code, code, joined, optional
from .mltypes import Type
from .scope import Scope
from .values import EDGE_INTEGERS, number

SMALL = "«0 1 1 2 2 3 4 5 7 8 (-1) (-2) (-3) (-4)»"
NONZERO = "«1 2 2 3 4 4 7 8 10 (-1) (-2) (-4)»"
# X and Y stand for earlier values, and EDGE for a constant at which something overflows.
VALUES = (
    *[f"X «+ - * land lor lxor» {SMALL}", f"X «/ mod» {NONZERO}", "X «+ - - * land lor lxor» Y"] * 3,
    *["X «lsl lsr asr» «1 1 2 3 31 32 60 61 62»", "«- abs lnot» X", "«min max compare» X Y"] * 2,
    "X «+ - * land / mod» EDGE",
    f"{SMALL} - X",
    "X «/ mod» (Y «lor land» «1 3 7» «lor +» 1)",
    "X «lsl lsr asr» (Y land «1 3 63»)",
    "if TEST then X else Y",
    f"if TEST then {SMALL} else {SMALL}",
    f"if TEST then X «+ -» {SMALL} else X",
    "try [| 3; -1; 4; 2 |].(X) with Invalid_argument _ -> 0",
)
TESTS = (*[f"X ? {SMALL}", "X ? 0", "X ? Y"] * 3, "X ? EDGE", "X «+ -» 1 ? Y", "X «+ -» 1 ? X", "(TEST «&& ||» TEST)")


class Calculation:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.edge = scope.pick(EDGE_INTEGERS)

    def expand(self, template: str, names: list[str]) -> str:
        scope = self.scope
        while "TEST" in template:
            template = template.replace("TEST", scope.pick(TESTS).replace("?", "«< <= > >= < > = <>»"), 1)
        template = template.replace("X", scope.pick_recent(names[-2:])).replace("Y", scope.pick(names))
        return scope.choose(template.replace("EDGE", number(self.edge)))

    def body(self, names: list[str], steps: int) -> Code:
        """Folds each value and the outcome of each test into `sum`."""
        scope = self.scope
        parts = []
        for remaining in reversed(range(steps)):
            if remaining > 1 and scope.chance(0.2):
                arms = self.body(names, remaining - remaining // 3), self.body(names, remaining // 3)
                parts.append(code(self.expand("if TEST then ({}) else ({})", names), *arms))
                return joined("", parts)
            if scope.chance(0.15):
                name = scope.fresh()
                loop = self.expand(f"for {name} = X «mod land» 3 «to to downto» Y «mod land» 4 do {{}} done", names)
                parts.append(optional(loop + ";\n ", self.body([*names, name], min(2, remaining))))
                continue
            value, names = self.expand(scope.pick(VALUES), names), [*names, scope.fresh()]
            parts.append(optional(f"let {names[-1]} = {value} in "))
            parts.append(optional(self.expand(f"sum := !sum * 31 + (if TEST then {names[-1]} else 1);\n ", names)))
        return code("{}()", joined("", parts))


def calculation(scope: Scope, type_: Type, size: int) -> Code | None:
    if size < 6 or not scope.can_repeat(100):
        return None
    maker = Calculation(scope)
    inputs = f"[| 0; 1; -1; 2; -3; 4; -8; 7; 13; max_int; min_int; {maker.edge}; {maker.edge} - 1 |]"
    template = (
        f"(let sum = ref 0 and inputs = {inputs} in\n"
        " for i = 0 to 12 do for j = 0 to 12 do let x = inputs.(i) and y = inputs.(j) in\n {} done done;\n"
        " show_int !sum; {})"
    )
    scope.program.cost += 1000 * scope.repeats
    return code(template, maker.body(["y", "x"], scope.between(4, 10)), scope.expression(type_, 1))
