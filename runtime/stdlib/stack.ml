type 'a t = { mutable items : 'a list; mutable count : int } [@@abstract]

exception Empty

let create () = { items = []; count = 0 }
let clear stack = stack.items <- []; stack.count <- 0
let copy stack = { items = stack.items; count = stack.count }
let push x stack = stack.items <- x :: stack.items; stack.count <- stack.count + 1
let top_opt stack = match stack.items with x :: _ -> Some x | [] -> None
let top stack = match stack.items with x :: _ -> x | [] -> raise Empty

let pop_opt stack =
  match stack.items with
  | x :: rest -> stack.items <- rest; stack.count <- stack.count - 1; Some x
  | [] -> None

let pop stack = match pop_opt stack with Some x -> x | None -> raise Empty
let drop stack = ignore (pop stack)
let is_empty stack = stack.count = 0
let length stack = stack.count
let iter f stack = List.iter f stack.items
let fold f acc stack = List.fold_left f acc stack.items
let to_seq stack = List.to_seq stack.items
let add_seq stack seq = Seq.iter (fun x -> push x stack) seq
let of_seq seq = let stack = create () in add_seq stack seq; stack
