(* A calculator: a lexer, a recursive-descent parser and an evaluator, with exceptions for errors.
   Each line of the input is an expression, or `name = expression`. *)

exception Error of string

type token = Number of float | Name of string | Symbol of char

let is_digit = function '0' .. '9' | '.' -> true | _ -> false
let is_letter = function 'a' .. 'z' | 'A' .. 'Z' -> true | _ -> false

let number text =
  match float_of_string_opt text with Some value -> Number value | None -> raise (Error ("bad number " ^ text))

let tokenise line =
  let rec from start =
    if start = String.length line then []
    else
      match line.[start] with
      | ' ' -> from (start + 1)
      | c when is_digit c -> run is_digit number start start
      | c when is_letter c -> run is_letter (fun name -> Name name) start start
      | c -> Symbol c :: from (start + 1)
  and run belongs make start stop =
    if stop < String.length line && belongs line.[stop] then run belongs make start (stop + 1)
    else make (String.sub line start (stop - start)) :: from stop
  in
  from 0

type expression =
  | Constant of float
  | Variable of string
  | Binary of (float -> float -> float) * expression * expression

(* Each parser returns an expression and the tokens after it. *)
let chain operators operand tokens =
  let rec continue left = function
    | Symbol c :: rest when List.mem_assoc c operators ->
      let right, rest = operand rest in
      continue (Binary (List.assoc c operators, left, right)) rest
    | rest -> (left, rest)
  in
  let first, rest = operand tokens in
  continue first rest

let rec sum tokens = chain [ ('+', ( +. )); ('-', ( -. )) ] product tokens
and product tokens = chain [ ('*', ( *. )); ('/', ( /. )) ] factor tokens

and factor = function
  | Number value :: rest -> (Constant value, rest)
  | Name name :: rest -> (Variable name, rest)
  | Symbol '-' :: rest ->
    let operand, rest = factor rest in
    (Binary (( -. ), Constant 0., operand), rest)
  | Symbol '(' :: rest -> (
    match sum rest with inner, Symbol ')' :: rest -> (inner, rest) | _ -> raise (Error "expected )"))
  | _ -> raise (Error "expected a number, a name or (")

let parse tokens = match sum tokens with expression, [] -> expression | _ -> raise (Error "expected an operator")
let variables = Hashtbl.create 16

let rec evaluate = function
  | Constant value -> value
  | Variable name -> ( try Hashtbl.find variables name with Not_found -> raise (Error (name ^ " has no value")))
  | Binary (operator, left, right) -> operator (evaluate left) (evaluate right)

let execute line =
  match tokenise line with
  | Name name :: Symbol '=' :: rest ->
    Hashtbl.replace variables name (evaluate (parse rest));
    "ok"
  | tokens -> Printf.sprintf "%g" (evaluate (parse tokens))

let () =
  In_channel.input_lines stdin
  |> List.iter (fun line -> Printf.printf "%-24s %s\n" line (try execute line with Error reason -> "error: " ^ reason))
