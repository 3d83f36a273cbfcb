"""Bindings, branches, mutation and exceptions."""

from collections.abc import Iterator

from .code import Code, code, joined, optional, text
from .mltypes import BOOL, EXN, FLOAT, INT, UNIT, Field, Shape, Type, applied
from .observe import show, show_all, using
from .patterns import Patterns, cases
from .scope import Scope
from .values import leaf


def let(scope: Scope, type_: Type, size: int) -> Code:
    bound = scope.any_type()
    patterns = Patterns(scope, refutable=False)
    pattern = patterns.pattern(bound, scope.pick((0, 0, 2)))
    binding = optional("let {} = {} in\n ", text(pattern), scope.expression(bound, size // 3 + 1))
    return code("({}{})", binding, using(scope, patterns.bound, type_, size * 2 // 3 + 1))


def let_and(scope: Scope, type_: Type, size: int) -> Code:
    first, second = scope.variable(scope.any_type()), scope.variable(scope.any_type())
    bindings = scope.fill(f"let {first.name} = {{}} and {second.name} = {{}}", size // 2, first.type, second.type)
    return code("({} in {})", bindings, using(scope, [first, second], type_, size // 2))


def local_state(scope: Scope, type_: Type, size: int) -> Code:
    """A mutable value that steps change and the result reads. It may or may not escape."""
    state = scope.variable(applied(scope.pick(("ref", "ref", "array")), scope.pick((type_, scope.any_type(1)))))
    if records := [head for head in scope.declarations.heads if not head.arguments and scope.chance(0.2)]:
        state = scope.variable(records[0])
    inner = scope.bind(state)
    steps = [optional("{}; ", each) for each in inner.expressions([UNIT] * scope.between(1, 3), size * 2 // 3 + 3)]
    shown = show_all(scope, [state] if scope.chance(0.5) else [])
    parts = scope.expression(state.type, 1), joined("", steps), shown, inner.expression(type_, size // 3 + 1)
    return code(f"(let {state.name} = {{}} in\n {{}}{{}}{{}})", *parts)


def many_live(scope: Scope, type_: Type, size: int) -> Code | None:
    """More values than there are registers, live across an expression."""
    if size < 12:
        return None
    kinds = scope.pick(((INT,), (FLOAT,), (INT, FLOAT, applied("ref", INT), scope.any_type(1))))
    live = [scope.variable(scope.pick(kinds)) for _ in range(scope.pick((5, 8, 8, 14, 18, 34)))]
    bindings = []
    for each in live:
        bindings.append(optional(f"let {each.name} = opaque {{}} in ", scope.expression(each.type, 1)))
        scope = scope.bind(each)
    middle = scope.expression(type_, size // 2)
    return code("({}\n let result = {} in\n {}result)", joined("", bindings), middle, show_all(scope, live))


def conditional(scope: Scope, type_: Type, size: int) -> Code:
    if type_ == UNIT and scope.chance(0.5):
        return scope.fill("(if {} then {})", size, BOOL, UNIT)
    condition = scope.expression(BOOL, 2 + size // 4)
    return code("(if {} then {} else {})", condition, *scope.expressions([type_, type_], size * 3 // 4))


def sequence(scope: Scope, type_: Type, size: int) -> Code:
    step, result = scope.expressions([UNIT, type_], size + 1)
    return code("({}{})", optional("{}; ", step), result)


def traced(scope: Scope, type_: Type, size: int) -> Code:
    """An effect that shows when, and how often, an operand is evaluated."""
    return code("({}{})", optional(f"show_int {scope.between(0, 99)}; "), scope.expression(type_, size))


def observation(scope: Scope, _: Type, size: int) -> Code:
    type_ = scope.pick_recent(scope.variables).type if scope.variables else INT
    return code("({})", show(scope, type_, scope.expression(type_, size)))


def smallest(scope: Scope, type_: Type) -> Code:
    """An expression for when the size is used up. It prefers to depend on something."""
    if type_ == UNIT and scope.chance(0.6):
        return (scope.chance(0.5) and scope.can_repeat(4) and write(scope, type_, 0)) or observe_variable(scope)
    return (scope.chance(0.2) and read(scope, type_, 0)) or leaf(scope, type_)


def observe_variable(scope: Scope) -> Code:
    return code("({}())", show_all(scope, [scope.pick_recent(scope.variables)] if scope.variables else []))


def places(scope: Scope, value: str, type_: Type, depth: int) -> Iterator[Field]:
    """The parts of a value that need no match to reach, each named by its expression."""
    found = []
    if type_.name == "ref":
        found = [Field(f"{value}.contents", type_.arguments[0], True)]
    elif type_.name == "array":
        index = scope.pick(("0", "0", "0", f"({{0}} land max_int) mod Array.length {value}", "{0} land 1"))
        found = [Field(f"{value}.({index})", type_.arguments[0], True)]
    elif type_.name in scope.declarations.shapes:
        shape = scope.declarations.shapes_of(type_)[0]
        found = [each._replace(name=f"{value}.{each.name}") for each in shape.fields if not shape.constructor]
    for place in found:
        yield place
        if depth > 0:
            yield from places(scope, place.name, place.type, depth - 1)


def places_in_scope(scope: Scope) -> list[Field]:
    holders = [each for each in scope.variables if each.type.arguments or each.type.name in scope.declarations.shapes]
    return [place for each in holders[-8:] for place in places(scope, each.name, each.type, 1)]


def at_place(scope: Scope, place: Field) -> Code:
    return code(place.name, leaf(scope, INT)) if "{0}" in place.name else Code(place.name)


def read(scope: Scope, type_: Type, _: int) -> Code | None:
    fitting = [place for place in places_in_scope(scope) if place.type == type_]
    return at_place(scope, scope.pick_recent(fitting)) if fitting else None


def write(scope: Scope, _: Type, size: int) -> Code | None:
    if not (mutable := [place for place in places_in_scope(scope) if place.mutable]):
        return None
    place = scope.pick_recent(mutable)
    if scope.declarations.may_hold_code(place.type):
        return code("({} <- {})", at_place(scope, place), scope.without_code().expression(place.type, size))
    old = scope.variable(place.type)
    value = scope.bind(old).expression(place.type, size + 1)
    if old.name in str(value):
        value = code(f"(let {old.name} = {{}} in {{}})", at_place(scope, place), value)
    return code("({} <- {})", at_place(scope, place), value)


def call_variable(scope: Scope, type_: Type, size: int) -> Code | None:
    """Call a function value, with as many arguments as it takes to reach the type."""
    for each in scope.shuffled([each for each in scope.variables if each.type.name == "->"]):
        parameters, result = [], each.type
        while result.name == "->":
            parameters.append(result.arguments[0])
            result = result.arguments[1]
            if result == type_:
                scope.program.cost += 10 * scope.repeats
                return scope.fill(f"({each.name}{' {}' * len(parameters)})", size, *parameters)
    return None


def call_variable_and_bind(scope: Scope, type_: Type, size: int) -> Code | None:
    if not (functions := [each for each in scope.variables if each.type.name == "->"]):
        return None
    function = scope.pick_recent(functions)
    parameter, result = function.type.arguments[0], scope.variable(function.type.arguments[1])
    scope.program.cost += 10 * scope.repeats
    binding = optional(f"let {result.name} = {function.name} {{}} in\n ", scope.expression(parameter, size // 3))
    return code("({}{})", binding, using(scope, [result], type_, size * 2 // 3))


def copy_record(scope: Scope, type_: Type, size: int) -> Code | None:
    shapes = scope.declarations.shapes_of(type_) if type_.name in scope.declarations.shapes else []
    if not shapes or shapes[0].constructor:
        return None
    changed = scope.pick(shapes[0].fields)
    return scope.fill(f"{{{{ ({{}}) with {changed.name} = {{}} }}}}", size, type_, changed.type)


def handler(scope: Scope, type_: Type, size: int) -> Code:
    body = scope._replace(handled=True).expression(type_, size * 2 // 3 + 1)
    specific = cases(scope, EXN, type_, size // 3, scope.between(1, 2))
    rest = code(" | e -> show_exn e; {}", scope.expression(type_, 2)) if scope.chance(0.7) else Code("")
    return code("(try {} with{}{})", body, specific, rest)


def raising(scope: Scope, type_: Type, size: int) -> Code | None:
    if not scope.handled and scope.chance(0.85):
        return None
    if scope.chance(0.15):
        return scope.fill("(assert {}; {})", size, BOOL, type_)
    return scope.fill(scope.choose("(if {} then «raise raise raise_notrace» {} else {})"), size + 2, BOOL, EXN, type_)


def new_exception(scope: Scope) -> tuple[Scope, str]:
    plain = scope._replace(type_variables=())
    fields = tuple(Field("", plain.any_type(1)) for _ in range(scope.pick((0, 1, 1, 2))))
    shape = Shape(scope.fresh("E"), fields)
    arguments = " of " + " * ".join(str(each.type) for each in fields) if fields else ""
    return scope._replace(exceptions=(*scope.exceptions, shape)), f"exception {shape.constructor}{arguments}"


def local_exception(scope: Scope, type_: Type, size: int) -> Code:
    inner, declaration = new_exception(scope)
    return code(f"(let {declaration} in {{}})", handler(inner, type_, size))
