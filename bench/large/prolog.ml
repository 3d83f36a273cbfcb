(* A Prolog system: a reader with operators, and a solver with a trail, continuations and cut. It runs
   a logic puzzle, naive reverse and the queens problem. *)

type term = Var of variable | Int of int | Struct of string * term list
and variable = { id : int; mutable binding : term option }

(* In a stored clause, variables are numbered slots. *)
type pattern = Slot of int | Number of int | Node of string * pattern list
type clause = { head : pattern; body : pattern list; slots : int }

(* Reading *)

type token = Name of string | Variable of string | Integer of int | Mark of char

let tokenise text =
  let length = String.length text in
  let is_word = function 'a' .. 'z' | 'A' .. 'Z' | '0' .. '9' | '_' -> true | _ -> false in
  let is_symbol c = String.contains "+-*/\\<>=:" c in
  let rec stop wanted i = if i < length && wanted text.[i] then stop wanted (i + 1) else i in
  let rec from i tokens =
    let take wanted make =
      let j = stop wanted i in
      from j (make (String.sub text i (j - i)) :: tokens)
    in
    if i >= length then List.rev tokens
    else
      match text.[i] with
      | ' ' | '\n' -> from (i + 1) tokens
      | '0' .. '9' -> take is_word (fun s -> Integer (int_of_string s))
      | 'a' .. 'z' -> take is_word (fun s -> Name s)
      | 'A' .. 'Z' | '_' -> take is_word (fun s -> Variable s)
      | '!' -> from (i + 1) (Name "!" :: tokens)
      | c when is_symbol c -> take is_symbol (fun s -> Name s)
      | c -> from (i + 1) (Mark c :: tokens)
  in
  from 0 []

let precedence = function
  | "is" | "=" | "<" | ">" | "=<" | "=\\=" -> Some 1
  | "+" | "-" -> Some 2
  | "*" | "/" | "mod" -> Some 3
  | _ -> None

let read_clause tokens =
  let names = Hashtbl.create 8 and count = ref 0 in
  let slot name =
    match Hashtbl.find_opt names name with
    | Some n -> n
    | None ->
      if name <> "_" then Hashtbl.add names name !count;
      incr count;
      !count - 1
  in
  let expect mark = function Mark c :: rest when c = mark -> rest | _ -> failwith (Printf.sprintf "expected %c" mark) in
  let rec term minimum tokens =
    let rec extend (left, rest) =
      match rest with
      | Name operator :: after -> (
        match precedence operator with
        | Some level when level >= minimum ->
          let right, rest = term (level + 1) after in
          extend (Node (operator, [ left; right ]), rest)
        | _ -> (left, rest))
      | _ -> (left, rest)
    in
    extend (primary tokens)
  and primary = function
    | Integer n :: rest -> (Number n, rest)
    | Variable name :: rest -> (Slot (slot name), rest)
    | Name name :: Mark '(' :: rest ->
      let arguments, rest = terms rest in
      (Node (name, arguments), expect ')' rest)
    | Name name :: rest -> (Node (name, []), rest)
    | Mark '[' :: Mark ']' :: rest -> (Node ("[]", []), rest)
    | Mark '[' :: rest ->
      let items, rest = terms rest in
      let tail, rest = match rest with Mark '|' :: rest -> term 1 rest | _ -> (Node ("[]", []), rest) in
      (List.fold_right (fun item tail -> Node (".", [ item; tail ])) items tail, expect ']' rest)
    | _ -> failwith "expected a term"
  and terms tokens =
    match term 1 tokens with
    | first, Mark ',' :: rest ->
      let others, rest = terms rest in
      (first :: others, rest)
    | last, rest -> ([ last ], rest)
  in
  let head, rest = term 1 tokens in
  let body, rest = match rest with Name ":-" :: rest -> terms rest | _ -> ([], rest) in
  ({ head; body; slots = !count }, expect '.' rest)

let database : (string * int, clause list) Hashtbl.t = Hashtbl.create 32

let rec consult tokens =
  if tokens <> [] then
    match read_clause tokens with
    | ({ head = Node (name, arguments); _ } as clause), rest ->
      let key = (name, List.length arguments) in
      let earlier = Option.value (Hashtbl.find_opt database key) ~default:[] in
      Hashtbl.replace database key (earlier @ [ clause ]);
      consult rest
    | _ -> failwith "a clause must start with a name"

(* Unification *)

let trail : variable Stack.t = Stack.create ()
let last_id = ref 0
let inferences = ref 0

let fresh () =
  incr last_id;
  Var { id = !last_id; binding = None }

let rec resolve = function Var { binding = Some term; _ } -> resolve term | term -> term

let undo mark =
  while Stack.length trail > mark do
    (Stack.pop trail).binding <- None
  done

let rec unify a b =
  match (resolve a, resolve b) with
  | Var v, Var w when v.id = w.id -> true
  | Var v, term | term, Var v ->
    v.binding <- Some term;
    Stack.push v trail;
    true
  | Int m, Int n -> m = n
  | Struct (f, xs), Struct (g, ys) -> f = g && List.compare_lengths xs ys = 0 && List.for_all2 unify xs ys
  | _ -> false

let rec build frame = function
  | Number n -> Int n
  | Node (name, arguments) -> Struct (name, List.map (build frame) arguments)
  | Slot i -> (
    match frame.(i) with
    | Some term -> term
    | None ->
      let term = fresh () in
      frame.(i) <- Some term;
      term)

(* Matches the head of a clause without building it first. *)
let rec matches frame pattern term =
  match (pattern, resolve term) with
  | Slot i, term when Option.is_none frame.(i) ->
    frame.(i) <- Some term;
    true
  | Node (f, patterns), Struct (g, terms) ->
    f = g && List.compare_lengths patterns terms = 0 && List.for_all2 (matches frame) patterns terms
  | Node _, Int _ -> false
  | _, term -> unify (build frame pattern) term

(* Solving *)

let rec evaluate term =
  match resolve term with
  | Int n -> n
  | Struct ("+", [ a; b ]) -> evaluate a + evaluate b
  | Struct ("-", [ a; b ]) -> evaluate a - evaluate b
  | Struct ("*", [ a; b ]) -> evaluate a * evaluate b
  | Struct ("/", [ a; b ]) -> evaluate a / evaluate b
  | Struct ("mod", [ a; b ]) -> evaluate a mod evaluate b
  | _ -> failwith "not a number"

let rec show term =
  match resolve term with
  | Var _ -> "_"
  | Int n -> string_of_int n
  | Struct (".", [ head; tail ]) -> show head ^ ":" ^ show tail
  | Struct (name, []) -> name
  | Struct (name, arguments) -> Printf.sprintf "%s(%s)" name (String.concat "," (List.map show arguments))

(* [succeed] takes the way to ask for another solution; [fail] is that way; [cut] is the [fail] of the
   goal whose clause is running. *)
let rec solve goal ~cut succeed fail =
  let provided condition = if condition then succeed fail else fail () in
  incr inferences;
  match resolve goal with
  | Struct ("!", []) -> succeed cut
  | Struct ("fail", []) -> fail ()
  | Struct ("=", [ a; b ]) -> provided (unify a b)
  | Struct ("is", [ a; b ]) -> provided (unify a (Int (evaluate b)))
  | Struct ("<", [ a; b ]) -> provided (evaluate a < evaluate b)
  | Struct (">", [ a; b ]) -> provided (evaluate a > evaluate b)
  | Struct ("=<", [ a; b ]) -> provided (evaluate a <= evaluate b)
  | Struct ("=\\=", [ a; b ]) -> provided (evaluate a <> evaluate b)
  | Struct ("print", [ a ]) ->
    print_endline (show a);
    succeed fail
  | Struct (name, arguments) as goal ->
    let mark = Stack.length trail in
    let rec attempt = function
      | [] -> fail ()
      | clause :: others ->
        undo mark;
        let frame = Array.make clause.slots None in
        if matches frame clause.head goal then
          solve_all (List.map (build frame) clause.body) ~cut:fail succeed (fun () -> attempt others)
        else attempt others
    in
    attempt (Hashtbl.find database (name, List.length arguments))
  | _ -> failwith "not a goal"

and solve_all goals ~cut succeed fail =
  match goals with
  | [] -> succeed fail
  | [ goal ] -> solve goal ~cut succeed fail
  | goal :: rest -> solve goal ~cut (fun fail -> solve_all rest ~cut succeed fail) fail

let count_solutions goal =
  let count = ref 0 in
  solve goal ~cut:ignore (fun more -> incr count; more ()) ignore;
  undo 0;
  !count

let program =
  {|
append([], L, L).
append([H|T], L, [H|R]) :- append(T, L, R).
reverse([], []).
reverse([H|T], R) :- reverse(T, S), append(S, [H], R).
range(N, N, [N]) :- !.
range(I, N, [I|T]) :- J is I + 1, range(J, N, T).
member(X, [X|_]).
member(X, [_|T]) :- member(X, T).
select(X, [X|T], T).
select(X, [H|T], [H|R]) :- select(X, T, R).
times(N) :- range(1, N, L), member(_, L).

reversals(N) :- range(1, 30, L), times(N), reverse(L, [30|_]).

queens(N) :- range(1, N, L), place(L, []).
place([], _).
place(Free, Placed) :- select(Q, Free, Rest), safe(Q, 1, Placed), place(Rest, [Q|Placed]).
safe(_, _, []).
safe(Q, D, [P|T]) :- Q =\= P + D, Q =\= P - D, E is D + 1, safe(Q, E, T).

left(A, B, [A, B|_]).
left(A, B, [_|T]) :- left(A, B, T).
beside(A, B, L) :- left(A, B, L).
beside(A, B, L) :- left(B, A, L).
street(S) :- S = [h(_, norway, _, _, _), _, h(_, _, _, milk, _), _, _],
  member(h(red, england, _, _, _), S), member(h(_, spain, dog, _, _), S), member(h(green, _, _, coffee, _), S),
  member(h(_, ukraine, _, tea, _), S), left(h(ivory, _, _, _, _), h(green, _, _, _, _), S),
  member(h(_, _, snails, _, chess), S), member(h(yellow, _, _, _, go), S),
  beside(h(_, _, _, _, bridge), h(_, _, fox, _, _), S), beside(h(_, _, _, _, go), h(_, _, horse, _, _), S),
  member(h(_, _, _, juice, poker), S), member(h(_, japan, _, _, shogi), S),
  beside(h(_, norway, _, _, _), h(blue, _, _, _, _), S), member(h(_, _, zebra, _, _), S).
puzzles(N) :- street(S), print(S), times(N), street(_).
|}

let () =
  consult (tokenise program);
  [ "reversals"; "queens"; "puzzles" ]
  |> List.iter (fun name ->
         let size = Scanf.scanf " %d" Fun.id in
         let solutions = count_solutions (Struct (name, [ Int size ])) in
         Printf.printf "%s(%d): %d solutions, %d inferences so far\n" name size solutions !inferences)
