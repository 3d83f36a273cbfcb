"""Definitions of functions, and calls to them."""

from collections.abc import Callable
from typing import NamedTuple

from .code import Code, code, joined, optional, text
from .mltypes import BOOL, FLOAT, INT, STRING, Shape, Type, applied
from .observe import using
from .patterns import Patterns
from .scope import MAX_COST, Operation, Scope, Variable


class Definition(NamedTuple):
    binding: Code  # from `let` up to `in`
    calls: list[Operation]  # the ways to call it, each starting with "(" and its name


def call(scope: Scope, type_: Type, size: int) -> Code | None:
    for _ in range(min(4, len(scope.functions))):
        function = scope.pick_recent(scope.functions)
        if function.cost * scope.repeats <= MAX_COST and (instance := scope.instantiate(function, type_)):
            scope.program.cost += function.cost * scope.repeats
            return scope.fill(instance.template, size, *instance.parameters)
    return None


def call_and_bind(scope: Scope, type_: Type, size: int) -> Code | None:
    """Call a function whatever its result is."""
    function = scope.instantiate(scope.pick_recent(scope.functions), None) if scope.functions else None
    if not function or function.cost * scope.repeats > MAX_COST:
        return None
    scope.program.cost += function.cost * scope.repeats
    result = scope.variable(function.result)
    made = scope.fill(function.template, size // 2, *function.parameters)
    binding = optional(f"let {result.name} = {{}} in\n ", made)
    return code("({}{})", binding, using(scope, [result], type_, size // 2 + 1))


def parameter_types(scope: Scope) -> list[Type]:
    if scope.chance(0.06):
        kinds = scope.pick(((INT,), (FLOAT,), (INT, FLOAT, STRING)))
        return [scope.pick(kinds) for _ in range(scope.pick((7, 9, 13, 18, 27, 35)))]
    return [scope.any_type() for _ in range(scope.pick((1, 1, 2, 2, 3, 4)))]


def attribute(scope: Scope) -> str:
    return scope.pick(("", "", "", "[@inline never]", "[@inline never]", "[@inline]"))


def plain(scope: Scope, result: Type, size: int) -> Definition:
    """A function that may be polymorphic, and may be applied to some of its arguments."""
    name = scope.fresh("f")
    generic = [Type("'" + scope.fresh(scope.pick("ae"))) for _ in range(scope.pick((0, 0, 1, 1, 2)))]
    witnesses = [Variable(each.name[1:], each) for each in generic]
    scope = scope._replace(type_variables=(*scope.type_variables, *generic)).bind(*witnesses)
    if generic and scope.chance(0.7):
        result = scope.pick((generic[0], scope.any_type()))
    types = parameter_types(scope)
    patterns = Patterns(scope, refutable=False, read_mutable=False)
    heads = [each.name for each in witnesses] + [patterns.pattern(each, scope.pick((0, 0, 2))) for each in types]
    body = using(scope, patterns.bound, result, size)
    types = generic + types
    variables = tuple(each.name for each in generic)
    calls = [Operation(f"({name}{' {}' * len(types)})", tuple(types), result, variables)]
    if scope.chance(0.3):
        rest = applied("->", types[-1], result)
        calls.append(Operation(f"({name}{' {}' * (len(types) - 1)})", tuple(types[:-1]), rest, variables))
    return Definition(code(f"let{attribute(scope)} {name} {{}} =\n {{}}", text(" ".join(heads)), body), calls)


def labelled(scope: Scope, result: Type, size: int) -> Definition:
    name = scope.fresh("f")
    heads, arguments = [], []
    for _ in range(scope.between(1, 3)):
        label, type_, kind = scope.fresh("l"), scope.any_type(1), scope.pick(("~", "?", "default"))
        heads.append(scope.fill(f"?({label} = {{}})", 3, type_) if kind == "default" else Code(kind + label))
        ways = [(f" ~{label}:{{}}", type_), (f" ?{label}:{{}}", applied("option", type_)), ("", type_)]
        arguments.append(ways[:1] if kind == "~" else ways)
        scope = scope.bind(Variable(label, applied("option", type_) if kind == "?" else type_))
    last = scope.variable(scope.any_type())
    calls = []
    for _ in range(3):
        given = scope.shuffled([way for ways in arguments if (way := scope.pick(ways))[0]]) + [(" {}", last.type)]
        template = f"({name}{''.join(hole for hole, _ in given)})"
        calls.append(Operation(template, tuple(type_ for _, type_ in given), result))
    body = scope.bind(last).expression(result, size)
    return Definition(code(f"let {name} {{}} {last.name} =\n {{}}", joined(" ", heads), body), calls)


def staged(scope: Scope, result: Type, size: int) -> Definition:
    """A function that does some work between its arguments, so that it matters how often it is partly applied."""
    name, first, second = scope.fresh("f"), scope.variable(scope.any_type()), scope.variable(scope.any_type())
    work = scope.variable(scope.any_type())
    early = scope.bind(first).expression(work.type, size // 2)
    late = using(scope.bind(first), [work, second], result, size // 2)
    template = f"let{attribute(scope)} {name} {first.name} = let {work.name} = {{}} in\n fun {second.name} -> {{}}"
    partial = Operation(f"({name} {{}})", (first.type,), applied("->", second.type, result))
    whole = Operation(f"({name} {{}} {{}})", (first.type, second.type), result)
    return Definition(code(template, early, late), [whole, partial])


def around_calls(scope: Scope, result: Type, recurse: Callable[[], Code], size: int) -> tuple[Code, int]:
    """An expression around recursive calls, in the forms that an optimiser turns into loops, and their number."""
    if scope.chance(0.3):
        return recurse(), 1
    if result in (INT, FLOAT, BOOL) and scope.chance(0.8):
        operator = scope.choose({INT: "«+ + + * - lxor land»", FLOAT: "«+. *.»", BOOL: "«&& ||»"}[result])
        twice = scope.chance(0.3)
        operands = [recurse(), recurse() if twice else scope.expression(result, scope.pick((1, 1, size)))]
        return code(f"({{}} {operator} {{}})", *scope.shuffled(operands)), 1 + twice
    if result.name == "list" and scope.chance(0.8):
        return code("({} :: {})", scope.expression(result.arguments[0], scope.pick((1, size))), recurse()), 1
    if shapes := [each for each in scope.declarations.shapes_of(result) if count_of(result, each) in (1, 2)]:
        shape = scope.pick(shapes)
        parts = [recurse() if each.type == result else scope.expression(each.type, 2) for each in shape.fields]
        return Code(shape.template(), parts), count_of(result, shape)
    if scope.chance(0.2):
        return code("(try {} with Exit | Not_found -> {})", recurse(), scope.expression(result, 2)), 1
    below = scope.variable(result)
    return code(f"(let {below.name} = {{}} in {{}})", recurse(), scope.bind(below).expression(result, size)), 1


def count_of(type_: Type, shape: Shape) -> int:
    return sum(each.type == type_ for each in shape.fields)


def recursive(scope: Scope, result: Type, size: int) -> Definition:
    """Functions that call one another on a smaller number or a shorter list."""
    names = [scope.fresh("f") for _ in range(scope.pick((1, 1, 1, 2, 3)))]
    measure = scope.variable(INT if scope.chance(0.65) else applied("list", scope.any_type(1)))
    parameters = [scope.variable(each) for each in parameter_types(scope)[: 40 // len(names) ** 2]]
    if scope.chance(0.5):
        parameters[0] = scope.variable(result)
    base = scope.bind(measure, *parameters).repeated(8)
    head, tail = scope.variable((*measure.type.arguments, INT)[0]), scope.variable(measure.type)
    inner = base if measure.type == INT else base.bind(head, tail)
    most_calls = 1

    def recurse() -> Code:
        smaller = scope.choose(f"({measure.name} - «1 1 1 2»)") if measure.type == INT else tail.name
        passed = [Code(each.name) if scope.chance(0.4) else inner.expression(each.type, 2) for each in parameters]
        return code(f"({scope.pick(names)} {smaller} {{}})", joined(" ", passed))

    def step() -> Code:
        nonlocal most_calls
        if scope.chance(0.25):
            return code("(if {} then {} else {})", inner.expression(BOOL, 3), step(), step())
        made, calls = around_calls(inner, result, recurse, size // (2 * len(names)))
        most_calls = max(most_calls, calls)
        made.type = result
        return made

    test = f"if {measure.name} «<= <= <» «0 0 1 2» then {{}}\n else {{}}"
    if measure.type != INT:
        test = f"match {measure.name} with [] -> {{}}\n | {head.name} :: {tail.name} -> {{}}"
    signature = " ".join(each.name for each in (measure, *parameters))
    bodies = [
        code(f"{name} {signature} =\n {scope.choose(test)}", using(base, parameters, result, 2), step())
        for name in names
    ]
    first = "{}" if measure.type != INT else "({} land 3 + 2)" if most_calls > 1 else "({} mod 11)"
    types = tuple(each.type for each in (measure, *parameters))
    operation = Operation(f"({names[0]} {first}{' {}' * len(parameters)})", types, result)
    return Definition(code("let rec {}", joined("\nand ", bodies)), [operation])


def definition(scope: Scope, result: Type, size: int) -> Definition:
    kind = scope.pick((plain, plain, plain, plain, recursive, recursive, recursive, labelled, staged))
    before = scope.program.cost
    binding, calls = kind(scope._replace(repeats=1), result, size)
    cost, scope.program.cost = scope.program.cost - before, before
    return Definition(binding, [each._replace(cost=cost) for each in calls])


def local_function(scope: Scope, type_: Type, size: int) -> Code | None:
    if size < 6:
        return None
    binding, calls = definition(scope, scope.pick((type_, type_, scope.any_type())), size // 2)
    inner = scope.define(*calls)
    use = scope.pick((call, call_and_bind))(inner, type_, size // 2) or inner.expression(type_, size // 2)
    use.type = type_
    return code("({}{})", optional("{} in\n ", binding), use)
