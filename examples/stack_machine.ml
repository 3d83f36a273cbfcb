(* A compiler in miniature: a language of loops and assignments, compiled to the code of a stack machine,
   and the machine that runs it. Its `match` on the instruction compiles to a jump table. *)

type operator = Add | Multiply | Less
type expression = Number of int | Variable of int | Binary of expression * operator * expression
type statement = Assign of int * expression | Print of expression | While of expression * statement list

(* A jump's distance counts from the instruction after it. *)
type instruction = Push of int | Load of int | Store of int | Apply of operator | Output | Jump of int | Jump_if_zero of int

let rec compile_expression = function
  | Number n -> [ Push n ]
  | Variable slot -> [ Load slot ]
  | Binary (left, operator, right) -> compile_expression left @ compile_expression right @ [ Apply operator ]

let rec compile statements = List.concat_map compile_statement statements

and compile_statement = function
  | Assign (slot, value) -> compile_expression value @ [ Store slot ]
  | Print value -> compile_expression value @ [ Output ]
  | While (condition, body) ->
    let body = compile body in
    let loop = compile_expression condition @ [ Jump_if_zero (List.length body + 1) ] @ body in
    loop @ [ Jump (-List.length loop - 1) ]

let apply operator a b = match operator with Add -> a + b | Multiply -> a * b | Less -> Bool.to_int (a < b)

let run code ~slots =
  let memory = Array.make slots 0 in
  let rec step here stack =
    let next = here + 1 in
    if here < Array.length code then
      match (code.(here), stack) with
      | Push n, _ -> step next (n :: stack)
      | Load slot, _ -> step next (memory.(slot) :: stack)
      | Store slot, value :: rest -> memory.(slot) <- value; step next rest
      | Apply operator, b :: a :: rest -> step next (apply operator a b :: rest)
      | Output, value :: rest -> Printf.printf "%d\n" value; step next rest
      | Jump distance, _ -> step (next + distance) stack
      | Jump_if_zero distance, value :: rest -> step (if value = 0 then next + distance else next) rest
      | (Store _ | Apply _ | Output | Jump_if_zero _), _ -> failwith "the stack is empty"
  in
  step 0 []

let describe = function
  | Push n -> Printf.sprintf "push %d" n
  | Load slot -> Printf.sprintf "load %d" slot
  | Store slot -> Printf.sprintf "store %d" slot
  | Apply Add -> "add"
  | Apply Multiply -> "multiply"
  | Apply Less -> "less"
  | Output -> "output"
  | Jump distance -> Printf.sprintf "jump %+d" distance
  | Jump_if_zero distance -> Printf.sprintf "jump %+d if zero" distance

let factorials =
  let n = 0 and product = 1 in
  [ Assign (product, Number 1);
    While
      ( Binary (Variable n, Less, Number 6),
        [ Assign (n, Binary (Variable n, Add, Number 1));
          Assign (product, Binary (Variable product, Multiply, Variable n));
          Print (Variable product) ] ) ]

let () =
  let code = Array.of_list (compile factorials) in
  Array.iteri (fun address instruction -> Printf.printf "%3d  %s\n" address (describe instruction)) code;
  run code ~slots:2
