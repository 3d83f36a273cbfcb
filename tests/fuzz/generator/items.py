"""The top level: types, values, functions with their trials, modules and functors."""

from .arithmetic import calculation
from .code import Code, code, joined, optional, text
from .control import new_exception
from .functions import definition
from .loops import array_loop
from .memory import aliased_stores
from .mltypes import ELEMENT, FLOAT, INT, UNIT, Field, Shape, Type, applied, substitute
from .observe import print_shape, show
from .scope import Operation, Scope, Variable

Item = tuple[Scope, Code]


def declare_type(scope: Scope) -> Code:
    """A record or a variant, and the function that prints it."""
    head = applied(scope.fresh("t"), *[ELEMENT] * scope.chance(0.3))
    floats_only = scope.chance(0.12)

    def field(named: bool, recursive: bool) -> Field:
        name = scope.fresh("m") if named else ""
        if recursive and scope.chance(0.4):
            return Field(name, scope.pick((head, head, head, applied("list", head), applied("*", INT, head))))
        type_ = FLOAT if floats_only else scope.any_type(1)
        if head.arguments and scope.chance(0.4):
            type_ = scope.pick((ELEMENT, ELEMENT, applied("list", ELEMENT)))
        return Field(name, type_, named and scope.chance(mutability))

    def shape(constructor: str, recursive: bool) -> Shape:
        count = scope.pick((0, 0, 1, 1, 1, 2, 2, 3) if constructor else (1, 2, 2, 3, 3, 4, 6, 9))
        named = not constructor or scope.chance(0.15)
        return Shape(constructor, tuple(field(named, recursive) for _ in range(count)))

    mutability, recursive = scope.pick((0, 0.5)), scope.chance(0.5)
    constructors = [scope.fresh("C") for _ in range(scope.pick((0, 0, 0, 1, 2, 2, 3, 4, 7)))] or [""]
    shapes = [shape(name, recursive and index > 0) for index, name in enumerate(constructors)]
    scope.declarations.shapes[head.name] = shapes
    scope.declarations.heads.append(head)
    scope.program.favourites += [applied(head.name, *(scope.any_type(0) for _ in head.arguments))]

    shapes = scope.shuffled(shapes)
    cases = " | ".join(print_shape(scope.declarations, each) for each in shapes)
    printer = f"let rec show_{head.name}{' show_element' * len(head.arguments)} = function {cases}\n"
    declaration = f"type {head} = {' | '.join(map(declare_shape, shapes))}\n"
    return code("{}{}", optional("{}", text(declaration)), optional("{}", text(printer)))


def declare_shape(shape: Shape) -> str:
    if not shape.fields:
        return shape.constructor
    inside = " * ".join(str(each.type) for each in shape.fields)
    if shape.fields[0].name:
        fields = [f"{'mutable ' * each.mutable}{each.name} : {each.type}" for each in shape.fields]
        inside = "{ " + "; ".join(fields) + " }"
    return f"{shape.constructor} of {inside}" if shape.constructor else inside


def trial(scope: Scope, type_: Type, value: Code) -> Code:
    """An item that prints a value, or the exception that computing it raises."""
    value.type = type_
    handlers = [print_shape(scope.declarations, each) + " | " for each in scope.exceptions[-2:]]
    cases = joined("", [optional("{}", text(each)) for each in handlers])
    return optional("let () = try {} with {}e -> show_exn e\n", show(scope, type_, value), cases)


def trials(scope: Scope, calls: list[Operation]) -> Code:
    """Calls in a loop, so that one piece of code meets several inputs."""
    made = []
    for operation in (calls * 2)[: scope.between(1, max(1 + scope.chance(0.5), len(calls)))]:
        index = scope.variable(INT)
        instance = scope.instantiate(operation, None)
        assert instance
        size = min(2 * len(instance.parameters), 10)
        value = scope.bind(index).repeated(3).fill(instance.template, size, *instance.parameters)
        value.type = instance.result
        loop = scope.choose(f"for {index.name} = «0 0 (-1) 2» to 3 do try {{}} with e -> show_exn e done")
        looped = optional(f"let () = {loop}\n", show(scope, instance.result, value))
        made.append(looped if index.name in str(value) else trial(scope, instance.result, value))
    return joined("", made)


def function_item(scope: Scope, size: int) -> Item:
    binding, calls = definition(scope, INT if scope.chance(0.2) else scope.any_type(), size)
    return scope.define(*calls), optional("{}\n{}", binding, trials(scope, calls))


def value_item(scope: Scope, size: int) -> Item:
    variable = scope.variable(scope.pick((scope.any_type(), applied("ref", scope.any_type(1)), scope.compound_type(2))))
    value = scope.expression(variable.type, 1)
    if scope.chance(0.4):
        value = code("try {} with _ -> {}", scope.expression(variable.type, size // 2), value)
    return scope.bind(variable), optional(f"let {variable.name} : {variable.type} = {{}}\n", value)


def expression_item(scope: Scope, size: int) -> Item:
    type_ = scope.any_type()
    return scope, trial(scope, type_, scope.expression(type_, size))


def kernel_item(scope: Scope, _: int) -> Item:
    """One of the dense exercises for the optimiser, which turn up too seldom among other expressions."""
    kernel = scope.pick((calculation, array_loop, array_loop, aliased_stores))(scope, UNIT, 8)
    assert kernel
    return scope, trial(scope, UNIT, kernel)


def exception_item(scope: Scope, _: int) -> Item:
    scope, declaration = new_exception(scope)
    return scope, optional(declaration + "\n")


def exported(outer: Scope, inner: Scope, path: str, instance: dict[str, Type]) -> Scope:
    """`outer` with what `inner` adds to it, named through the module `path`."""
    variables = [
        Variable(f"{path}.{each.name}", substitute(each.type, instance))
        for each in inner.variables[len(outer.variables):]
    ]
    functions = [
        each._replace(
            template=f"({path}.{each.template[1:]}",
            parameters=tuple(substitute(parameter, instance) for parameter in each.parameters),
            result=substitute(each.result, instance),
        )
        for each in inner.functions[len(outer.functions):]
    ]
    return outer.bind(*variables).define(*functions)


def module_item(scope: Scope, size: int) -> Item:
    name = scope.fresh("M")
    inner, body = structure(scope, size, 2, nested=True)
    if scope.chance(0.3):
        return inner, optional(scope.choose(f"module {name} = struct\n{{}}end\n«open include» {name}\n"), body)
    values = [optional(f"val {each.name} : {each.type} ") for each in inner.variables[len(scope.variables):]]
    if values and scope.chance(0.3):
        visible = inner._replace(functions=scope.functions)
        sealed = optional(f"module {name} : sig {{}}end = struct\n{{}}end\n", joined("", values), body)
        return exported(scope, visible, name, {}), sealed
    return exported(scope, inner, name, {}), optional(f"module {name} = struct\n{{}}end\n", body)


def functor_item(scope: Scope, size: int) -> Item:
    """A functor over a type, a value and a function, applied twice: each result has its own state."""
    name, own = scope.fresh("F"), scope.fresh(scope.pick("ae"))
    abstract = Type("'" + own)
    members = [Variable(own, abstract), scope.variable(applied("->", abstract, scope.pick((abstract, INT))))]
    inner, body = structure(scope._replace(type_variables=(abstract,)).bind(*members), size, 2, nested=True)
    signature = f"type {own} " + " ".join(f"val {each.name} : {each.type}" for each in members)
    parts = [code(f"module {name} (X : sig {signature} end) = struct\ninclude X\n{{}}end\n", body)]
    result = scope
    for _ in range(2):
        module, actual = scope.fresh("M"), scope.comparable_type() if own[0] == "e" else scope.any_type()
        instance = {abstract.name: actual}
        types = [substitute(each.type, instance) for each in members]
        argument = " ".join(f"let {each.name} : {type_} = {{}}" for each, type_ in zip(members, types))
        application = f"module {module} = {name} (struct type {own} = {actual} {argument} end)\n"
        parts.append(Code(application, scope.expressions(types, 0), optional=True))
        added = exported(scope, inner, module, instance)
        result = result.bind(*added.variables[len(scope.variables):]).define(*added.functions[len(scope.functions):])
    return result, optional("{}", joined("", parts))


def structure(scope: Scope, size: int, count: int, nested: bool = False) -> Item:
    kinds = [function_item] * 8 + [kernel_item] * 7 + [value_item] * 3 + [expression_item] * 3 + [exception_item]
    parts = []
    for share in scope.split(size, count):
        scope, part = scope.pick(kinds if nested else [*kinds, module_item, functor_item])(scope, share)
        parts.append(part)
    return scope, joined("", parts)
