"""Literals, variables and the constructors of data."""

from .code import Code, code, joined, optional, text
from .mltypes import Declarations, Shape, Type
from .scope import Scope

EDGE_INTEGERS = [
    sign * (2**power + offset)
    for power in (7, 8, 11, 12, 15, 16, 20, 24, 31, 32, 33, 48, 53, 61)
    for offset in (-1, 0, 1)
    for sign in (1, -1)
] + [2**62 - 1, 2**62 - 2, -(2**62), 1 - 2**62] * 6

LITERALS = {
    "float": "0. 1. 2. 0.5 1.5 3. 0.1 (-1.) (-2.5) 10. 0.25 7.125 4. 1e-3 100.".split() * 3
    + "(-0.) (-0.) nan nan infinity neg_infinity max_float min_float epsilon_float 5e-324 1e300 4e18 (-1e15)".split(),
    "bool": ["false", "true"],
    "char": r"'a' 'b' 'z' 'A' '0' '\n' '\000' '\127' '\128' '\255' '\\'".split(),
    "string": r'"" "a" "b" "ab" "abc" "abd" "abcdefg" "abcdefgh" "abcdefghi" "12" "\000\255" "%d\"\n"'.split(),
    "int32": "0l 1l (-1l) 7l 100000l 0x7fffffffl 0x80000000l 0xffffl".split(),
    "int64": "0L 1L (-1L) 7L 0x100000000L 0x7fffffffffffffffL 0x8000000000000000L 0x4000000000000001L".split(),
    "bytes": ["(Bytes.make 3 'x')", '(Bytes.of_string "0123456789")'],
    "unit": ["()"],
    "exn": ["Exit", "Not_found"],
}
WRAPPERS = {"ref": "(ref {})", "lazy_t": "(lazy {})", "Seq.t": "(Seq.return {})", "array": "[| {} |]"}


def number(value: int) -> str:
    return f"({value})" if value < 0 else str(value)


def integer(scope: Scope) -> str:
    if scope.chance(0.8):
        return number(scope.between(-2, 9) if scope.chance(0.8) else scope.between(-100, 300))
    if scope.chance(0.8):
        return number(scope.pick(EDGE_INTEGERS))
    return number(scope.program.random.getrandbits(scope.between(10, 62)))


def simplest(declarations: Declarations, type_: Type) -> str:
    """The least value of a type, which the shrinker tries in place of any expression."""
    if type_.is_variable:
        return type_.name[1:]
    if type_.name in LITERALS:
        return LITERALS[type_.name][0]
    if type_.name in WRAPPERS:
        return WRAPPERS[type_.name].format(simplest(declarations, type_.arguments[0]))
    if type_.name == "->":
        return f"(fun _ -> {simplest(declarations, type_.arguments[1])})"
    if shapes := declarations.shapes_of(type_):
        return shapes[0].template().format(*(simplest(declarations, each.type) for each in shapes[0].fields))
    return "[]" if type_.name == "list" else "0"


def leaf(scope: Scope, type_: Type) -> Code:
    if scope.chance(0.9 if type_.arguments or type_.name in scope.declarations.shapes else 0.75):
        if names := [each.name for each in scope.variables if each.type == type_]:
            return Code(scope.pick_recent(names))
    value = construct(scope, type_, 0)
    return code("(opaque {})", value) if type_.name in ("int", "float", "bool") and scope.chance(0.15) else value


def build(scope: Scope, shape: Shape, size: int) -> Code:
    if shape.fields and shape.fields[0].name:  # the order of the declaration counts, not the one written
        shape = shape._replace(fields=tuple(scope.shuffled(shape.fields)))
    return scope.fill(shape.template(), size, *(each.type for each in shape.fields))


def elements(scope: Scope, element: Type, size: int, least: int) -> Code:
    is_small = not element.arguments and element.name not in scope.declarations.shapes
    count = scope.between(least, 4 if size > 3 else 3 if is_small else 1)
    return joined("", [optional("{}; ", each) for each in scope.expressions([element] * count, size)])


def closure(scope: Scope, type_: Type, size: int) -> Code:
    parameters = [scope.variable(type_.arguments[0])]
    result = type_.arguments[1]
    while result.name == "->" and scope.chance(0.8):
        parameters.append(scope.variable(result.arguments[0]))
        result = result.arguments[1]
    body = scope.bind(*parameters).repeated(3).expression(result, max(size, 2 if scope.can_repeat(30) else 0))
    return code(f"(fun {' '.join(each.name for each in parameters)} -> {{}})", body)


def construct(scope: Scope, type_: Type, size: int) -> Code:
    """A new value, whose parts are any expressions."""
    if type_.name == "int":
        return Code(integer(scope))
    if type_.name == "exn" and scope.exceptions and scope.chance(0.8):
        return build(scope, scope.pick_recent(scope.exceptions), size)
    if type_.name in LITERALS:
        return Code(scope.pick(LITERALS[type_.name]))
    if type_.name == "list":
        return code("[{}]", elements(scope, type_.arguments[0], size, 0))
    if type_.name == "array":
        return code("[| {}|]", elements(scope, type_.arguments[0], size, 0 if scope.chance(0.05) else 1))
    if type_.name in WRAPPERS:
        return scope.fill(WRAPPERS[type_.name], size, type_.arguments[0])
    if type_.name == "->":
        return closure(scope, type_, size)
    shapes = scope.declarations.shapes_of(type_)
    if size == 0 and scope.chance(0.85):
        shapes = [each for each in shapes if not scope.declarations.is_recursive(type_, each)]
    return build(scope, scope.pick(shapes), size) if shapes else text(simplest(scope.declarations, type_))


def construct_compound(scope: Scope, type_: Type, size: int) -> Code | None:
    is_compound = type_.arguments or type_.name == "exn" or type_.name in scope.declarations.shapes
    return construct(scope, type_, size) if is_compound else None
