(* Symbolic differentiation. Nested patterns compile to decision trees: see `--emit knormal`. *)

type term = X | Number of int | Sum of term * term | Product of term * term | Power of term * int | Sin of term | Cos of term

(* These build a term and simplify it at once. *)

let sum a b =
  match (a, b) with
  | Number m, Number n -> Number (m + n)
  | Number 0, other | other, Number 0 -> other
  | _ when a = b -> Product (Number 2, a)
  | _ -> Sum (a, b)

let rec product a b =
  match (a, b) with
  | Number m, Number n -> Number (m * n)
  | Number 0, _ | _, Number 0 -> Number 0
  | Number 1, other | other, Number 1 -> other
  | other, (Number _ as factor) -> product factor other
  | Number m, Product (Number n, rest) -> product (Number (m * n)) rest
  | other, Product ((Number _ as factor), rest) -> product factor (product other rest)
  | _ -> Product (a, b)

let power base = function 0 -> Number 1 | 1 -> base | exponent -> Power (base, exponent)

let rec derive = function
  | X -> Number 1
  | Number _ -> Number 0
  | Sum (a, b) -> sum (derive a) (derive b)
  | Product (a, b) -> sum (product (derive a) b) (product a (derive b))
  | Power (base, n) -> product (product (Number n) (power base (n - 1))) (derive base)
  | Sin angle -> product (derive angle) (Cos angle)
  | Cos angle -> product (product (Number (-1)) (derive angle)) (Sin angle)

(* A term gets parentheses if it binds less tightly than its context needs. *)
let rec show ?(context = 0) term =
  let binding strength text = if strength < context then "(" ^ text ^ ")" else text in
  match term with
  | X -> "x"
  | Number n -> string_of_int n
  | Sum (a, b) -> binding 0 (show a ^ " + " ^ show b)
  | Product (a, b) -> binding 1 (show ~context:1 a ^ " " ^ show ~context:1 b)
  | Power (base, n) -> binding 2 (show ~context:3 base ^ "^" ^ string_of_int n)
  | Sin angle -> "sin(" ^ show angle ^ ")"
  | Cos angle -> "cos(" ^ show angle ^ ")"

let () =
  [ Sum (Power (X, 3), Product (Number 5, X)); Product (X, X); Product (X, Sin X); Cos (Power (X, 2)); Power (Sum (Sin X, Number 1), 4) ]
  |> List.iter (fun term -> Printf.printf "d/dx %-16s = %s\n" (show term) (show (derive term)))
