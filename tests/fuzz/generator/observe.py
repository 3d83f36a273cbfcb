"""Code that prints a value, and the helpers that generated programs use."""

import re

from .code import Code, code, joined, optional, text
from .mltypes import Declarations, Shape, Type
from .scope import Scope, Variable
from .values import simplest

# A program gets the ones that it names. Each may use those above it.
HELPERS = {
    "opaque": "let opaque = Sys.opaque_identity",
    "to_int": "let to_int x = if abs_float x < 4e18 then int_of_float x else 0",
    "clip": "let clip s = if String.length s > 40 then String.sub s 3 9 else s",
    "append": "let append a b = if List.length a > 8 then a else if List.length b > 8 then b else a @ b",
    "compose": "let compose f g x = f (g x)",
    "table": "let table l = let t = Hashtbl.create 1 in List.iter (fun (k, v) -> Hashtbl.replace t k v) l; t",
    "map_find": "let map_find (type k) l (k : k) ="
    " let module M = Map.Make (struct type t = k let compare = compare end)"
    " in M.find_opt k (List.fold_left (fun m (k, v) -> M.add k v m) M.empty l)",
    "show_string": "let[@inline never] show_string s = print_string s; print_char ' '",
    "show_int": "let[@inline never] show_int n = print_int n; print_char ' '",
    "show_int64": "let show_int64 n = show_int (Int64.to_int n); show_int (compare n 0L)",
    "show_float": 'let[@inline never] show_float x = if x <> x then show_string "nan"'
    " else show_int64 (Int64.bits_of_float x)",
    "show_exn": 'let show_exn e = show_string (match e with Failure s | Invalid_argument s -> s | Exit -> "exit"'
    ' | Not_found -> "absent" | Division_by_zero -> "zero" | Match_failure _ -> "match" | _ -> "other")',
    "show_bool": "let show_bool b = show_int (if b then 1 else 0)",
    "show_char": "let show_char c = show_int (Char.code c)",
    "show_int32": "let show_int32 n = show_int (Int32.to_int n)",
    "show_bytes": "let show_bytes b = show_string (Bytes.to_string b)",
    "show_unit": "let show_unit () = ()",
    "show_list": "let rec show_list f = function [] -> show_int 0 | x :: r -> f x; show_list f r",
    "show_array": "let show_array f a = for i = 0 to Array.length a - 1 do f a.(i) done",
    "show_ref": "let show_ref f r = f !r",
    "show_option": "let show_option f = function None -> show_int 0 | Some x -> f x",
    "show_lazy_t": "let show_lazy_t f (lazy x) = f x",
}


def with_helpers(body: str) -> str:
    words = set(re.findall(r"\w+", body))
    used = []
    for name, definition in reversed(HELPERS.items()):
        if name in words:
            used.append(definition + "\n")
            words.update(re.findall(r"\w+", definition))
    return "".join(reversed(used)) + body


def printer(declarations: Declarations, type_: Type) -> str:
    """A function that prints all that can be seen of a value."""
    inner = [printer(declarations, each) for each in type_.arguments]
    if type_.name == "'a":
        return "show_element"
    if type_.is_variable:
        return "(fun x -> show_int (Hashtbl.hash x))" if type_.name.startswith("'e") else "ignore"
    if type_.name == "*":
        return f"(fun {print_shape(declarations, declarations.shapes_of(type_)[0])})"
    if type_.name == "->":
        argument = simplest(declarations, type_.arguments[0])
        return f"(fun f -> for _ = 1 to 2 do {inner[1]} (f {argument}) done)"
    if type_.name == "Seq.t":
        return f"(Seq.iter {inner[0]})"
    return f"(show_{type_.name} {inner[0]})" if inner else f"show_{type_.name}"


def print_shape(declarations: Declarations, shape: Shape) -> str:
    """A case of a function that prints values of this shape."""
    names = [f"x{index}" for index in range(len(shape.fields))]
    steps = [f'show_string "{shape.constructor}"'] if shape.constructor else []
    steps += [f"{printer(declarations, each.type)} {name}" for each, name in zip(shape.fields, names)]
    return shape.template().format(*names) + " -> " + "; ".join(steps)


def show(scope: Scope, type_: Type, value: Code) -> Code:
    return code("{} {}", text(printer(scope.declarations, type_)), value)


def show_all(scope: Scope, variables: list[Variable]) -> Code:
    return joined("", [optional("{}; ", show(scope, each.type, Code(each.name))) for each in variables])


def using(scope: Scope, variables: list[Variable], type_: Type, size: int) -> Code:
    """An expression that may use the variables. Some that it leaves unused are printed, lest they be dead code."""
    result = scope.bind(*variables).expression(type_, size)
    if not variables or scope.chance(0.4):
        return result
    words = set(re.findall(r"\w+", str(result)))
    unused = [each for each in variables if each.name not in words and scope.chance(0.8)]
    return code("({}{})", show_all(scope, unused), result) if unused else result
