"""Operators and library functions, as a table."""

from collections import defaultdict

from .code import Code
from .mltypes import Type, parse_type
from .scope import Operation, Scope

# Each line: how often to pick it | parameters | result | template. A word in «a b c» is picked at random.
# Nothing here has a result that OCaml leaves unspecified, or that grows faster than linearly in a loop.
TABLE = """
40 | int, int | int | ({} «+ + + - - * * land lor lxor» {})
10 | int | int | ({} «/ mod» «1 2 3 4 5 7 8 10 16 100 641 1024 1000003 (-1) (-2) (-3) (-8) 4294967296 max_int min_int»)
8 | int | int | ({} «* + - land» «0 1 2 3 4 5 7 8 9 15 255 (-1) (-4) 2047 2048 4096 65535 0xffffffff max_int»)
3 | int, int | int | ({} «/ mod» ({} lor 1))
1 | int, int | int | ({} «/ mod» {})
6 | int | int | ({} «lsl lsr asr» «0 1 1 2 3 4 8 31 32 33 61 62 63»)
3 | int, int | int | ({} «lsl lsr asr» ({} land 63))
5 | int | int | («- abs succ pred lnot» {})
4 | int, int | int | («min max Int.min Int.max Int.compare» {} {})
3 | float | int | (to_int {})
3 | bool | int | (if {} then «1 1 0 (-1)» else «0 0 1»)
2 | char | int | (Char.code {})
4 | 'e, 'e | int | (compare {} {})
3 | 'e | int | (Hashtbl.hash {})
1 | 'a list | int | (List.length {})
2 | 'a array | int | (Array.length {})
1 | string | int | (String.length {})
1 | int32 | int | (Int32.to_int {})
1 | int64 | int | (Int64.to_int {})
1 | bytes | int | (Bytes.«get_uint8 get_int8 get_uint16_le get_int16_be» {} «0 1 1 2»)
20 | float, float | float | ({} «+. +. -. *. *. /.» {})
5 | float | float | ({} «+. -. *. /.» «0. (-0.) 1. (-1.) 2. 3. 0.5»)
8 | float | float | («-. -. abs_float sqrt floor ceil Float.trunc Float.round sin cos atan» {})
6 | int | float | (float_of_int {})
3 | float, float | float | («min max Float.min Float.max mod_float» {} {})
1 | int64 | float | (Int64.to_float {})
20 | int, int | bool | ({} «= <> < <= > >= < > == !=» {})
6 | float, float | bool | ({} «= <> < <= > >=» {})
8 | 'e, 'e | bool | ({} «= = <> < <= > >=» {})
3 | 'e | bool | (let x = {} in x «= <= <>» x)
8 | bool, bool | bool | ({} «&& ||» {})
4 | bool | bool | (not {})
4 | int | bool | ({} «land mod» «1 2 2 3 4» = «0 0 1»)
1 | 'a ref, 'a ref | bool | ({} «== !=» {})
1 | 'a, 'a option -> 'a option | bool | (let x = Some (opaque {}) in {} x == x)
1 | 'a, 'a * int -> 'a * int | bool | (let x = (opaque {}, 1) in {} x == x)
1 | 'e, 'e list | bool | (List.mem {} {})
1 | 'a -> bool, 'a list | bool | (List.«exists for_all» {} {})
1 | 'a option | bool | (Option.is_some {})
3 | int | char | (Char.chr ({} land 255))
1 | char | char | (Char.«uppercase_ascii lowercase_ascii» {})
2 | string, int | char | ({} ^ "xyzw").[{} land 3]
1 | bytes, int | char | (Bytes.get {} ({} land 3))
3 | string, string | string | (clip ({} ^ {}))
2 | int | string | (string_of_int {})
1 | int, char | string | (String.make ({} land 15) {})
1 | char -> char, string | string | (String.map {} {})
1 | int, string, char | string | (clip (Printf.sprintf "%«d 5d x -4d 03d»%s%c" {} {} {}))
1 | bytes | string | (Bytes.to_string {})
1 | string | bytes | (Bytes.of_string ({} ^ "1234"))
1 | bytes | bytes | (Bytes.copy {})
6 | int32, int32 | int32 | (Int32.«add sub mul logand logor logxor div rem» {} {})
2 | int32, int | int32 | (Int32.«shift_left shift_right shift_right_logical» {} ({} land 31))
2 | int | int32 | (Int32.of_int {})
1 | int64 | int32 | (Int64.to_int32 {})
6 | int64, int64 | int64 | (Int64.«add sub mul logand logor logxor div rem» {} {})
2 | int64 | int64 | (Int64.«div rem» {} «1L 2L 3L 10L (-1L) (-7L) Int64.min_int»)
2 | int64, int | int64 | (Int64.«shift_left shift_right shift_right_logical» {} ({} land 63))
2 | int | int64 | (Int64.of_int {})
1 | int32 | int64 | (Int64.of_int32 {})
6 | 'a, 'a list | 'a list | ({} :: {})
2 | 'a list, 'a list | 'a list | (append {} {})
2 | 'a list | 'a list | (List.rev {})
5 | 'b -> 'a, 'b list | 'a list | (List.«map map rev_map» {} {})
2 | 'a -> bool, 'a list | 'a list | (List.filter {} {})
1 | 'b -> 'a option, 'b list | 'a list | (List.filter_map {} {})
2 | int -> 'a | 'a list | (List.init «0 1 3 6» {})
1 | 'e list | 'e list | (List.sort compare {})
1 | 'a array | 'a list | (Array.to_list {})
2 | 'a Seq.t | 'a list | (List.of_seq {})
3 | int, 'a | 'a array | (Array.make (1 + {} land 7) {})
4 | int -> 'a | 'a array | (Array.init «1 2 4 5 9» {})
2 | 'b -> 'a, 'b array | 'a array | (Array.map {} {})
1 | 'a list | 'a array | (Array.of_list {})
1 | 'a array | 'a array | (Array.copy {})
1 | 'a array, 'a array | 'a array | (Array.sub (Array.append {} {}) «0 1» «1 2»)
3 | 'a list | 'a Seq.t | (List.to_seq {})
3 | 'b -> 'a, 'b Seq.t | 'a Seq.t | (Seq.map {} {})
2 | 'a -> bool, 'a Seq.t | 'a Seq.t | (Seq.filter {} {})
1 | 'a, 'a Seq.t | 'a Seq.t | (Seq.cons {} {})
2 | 'b -> 'a, 'b option | 'a option | (Option.map {} {})
1 | 'a -> bool, 'a list | 'a option | (List.find_opt {} {})
1 | 'e, ('e * 'a) list | 'a option | (List.assoc_opt {} {})
1 | ('e * 'a) list, 'e | 'a option | (Hashtbl.find_opt (table {}) {})
1 | ('e * 'a) list, 'e | 'a option | (map_find {} {})
1 | 'b -> 'c, 'a -> 'b | 'a -> 'c | (compose {} {})
1 | 'a -> 'b -> 'c | 'b -> 'a -> 'c | (Fun.flip {})
4 | int | unit | (show_int {})
2 | float | unit | (show_float {})
2 | 'a | unit | (ignore {})
2 | int ref | unit | («incr decr» {})
2 | 'a -> unit, 'a list | unit | (List.iter {} {})
2 | int -> 'a -> unit, 'a array | unit | (Array.iteri {} {})
1 | bytes, int, char | unit | (Bytes.set {} ({} land 3) {})
1 | 'e array, 'e | unit | (Array.fill {} 0 1 {})
1 | 'e array, 'e array | unit | (Array.blit {} 0 {} «0 1» 1)
1 | int, string | unit | (Printf.printf "%d%s " {} {})
1 | unit | unit | ({}; Gc.«minor minor full_major» ())
3 | 'a -> 'b -> 'a, 'a, 'b list | 'a | (List.fold_left {} {} {})
1 | 'b -> 'a -> 'a, 'b list, 'a | 'a | (List.fold_right {} {} {})
2 | 'a -> 'b -> 'a, 'a, 'b array | 'a | (Array.fold_left {} {} {})
1 | 'a -> 'b -> 'a, 'a, 'b Seq.t | 'a | (Seq.fold_left {} {} {})
4 | 'b -> 'a, 'b | 'a | ({} {})
1 | 'b -> 'a, 'b | 'a | ({} @@ {})
2 | 'b, 'b -> 'a | 'a | ({} |> {})
2 | 'b -> 'c -> 'a, 'b, 'c | 'a | ({} {} {})
1 | 'a * 'b | 'a | (fst {})
1 | 'b * 'a | 'a | (snd {})
1 | 'a option, 'a | 'a | (Option.value {} ~default:{})
1 | 'a lazy_t | 'a | (Lazy.force {})
1 | 'a | 'a | (let l = lazy {} in ignore (Lazy.is_val l && opaque false); let (lazy _) = l in Lazy.force l)
1 | 'a, 'a, int | 'a | (let x = {} and y = {} in let rec ring = x :: y :: ring in List.nth ring ({} land 3))
1 | 'a, 'a -> 'a | 'a | (let x = {} and f = {} in let rec get = lazy (f x) and run () = Lazy.force get in run ())
1 | 'b, 'c, 'b -> 'c -> 'a | 'a | (let (let*) = (|>) and (and*) a b = a, b in let* x = {} and* y = {} in {} x y)
1 | 'e, 'e | 'e | («min max» {} {})
3 | 'a | 'a | («opaque opaque Fun.id» {})
"""


def read_table() -> dict[str, list[Operation]]:
    """The operations by the name of their result type, each as many times as its weight."""
    by_result: dict[str, list[Operation]] = defaultdict(list)
    for line in TABLE.strip().splitlines():
        weight, parameter_list, result_text, template = line.split(" | ", 3)
        parameters, result = tuple(map(parse_type, parameter_list.split(", "))), parse_type(result_text)
        names = {part.name for each in (*parameters, result) for part in each.parts() if part.is_variable}
        operation = Operation(template, parameters, result, tuple(sorted(names)))
        by_result["" if result.is_variable else result.name] += [operation] * int(weight)
    return by_result


OPERATIONS = read_table()


def apply_one_of(operations: list[Operation], scope: Scope, type_: Type, size: int) -> Code | None:
    operation = scope.instantiate(scope.pick(operations), type_) if operations else None
    return operation and scope.fill(scope.choose(operation.template), size, *operation.parameters)


def operator(scope: Scope, type_: Type, size: int) -> Code | None:
    return apply_one_of(OPERATIONS[type_.name], scope, type_, size)


def polymorphic_operator(scope: Scope, type_: Type, size: int) -> Code | None:
    return apply_one_of(OPERATIONS[""], scope, type_, size) if size > 2 else None
