(* A linked list with a pointer to its last cell. A traversal sees what is added while it runs. *)

type 'a cell = Nil | Cell of { value : 'a; mutable next : 'a cell } [@@internal]
type 'a t = { mutable count : int; mutable first : 'a cell; mutable last : 'a cell } [@@abstract]

exception Empty

let create () = { count = 0; first = Nil; last = Nil }
let clear queue = queue.count <- 0; queue.first <- Nil; queue.last <- Nil
let is_empty queue = queue.count = 0
let length queue = queue.count

let[@inline] append_cells first last count queue =
  (match queue.last with Nil -> queue.first <- first | Cell previous -> previous.next <- first);
  queue.last <- last;
  queue.count <- queue.count + count
[@@internal]

let add value queue = let cell = Cell { value; next = Nil } in append_cells cell cell 1 queue
let push = add
let peek_opt queue = match queue.first with Cell cell -> Some cell.value | Nil -> None
let peek queue = match queue.first with Cell cell -> cell.value | Nil -> raise Empty
let top = peek

(* A taken cell is unlinked, or a dead one in the old heap would keep every later one alive through the next
   collection. But a traversal may still hold it, so unlinking stops once the program has started one. *)
let may_unlink = ref true [@@internal]

let[@inline] take_opt queue =
  match queue.first with
  | Nil -> None
  | Cell cell ->
    queue.first <- cell.next;
    if !may_unlink then cell.next <- Nil;
    queue.count <- queue.count - 1;
    if queue.count = 0 then queue.last <- Nil;
    Some cell.value

let take queue = match take_opt queue with Some value -> value | None -> raise Empty
let pop = take
let drop queue = ignore (take queue)

let transfer source target =
  if source.count > 0 then (append_cells source.first source.last source.count target; clear source)

let fold f initial queue =
  let rec from acc = function Nil -> acc | Cell { value; next } -> from (f acc value) next in
  may_unlink := false;
  from initial queue.first

let iter f queue = fold (fun () value -> f value) () queue
let copy queue = let twin = create () in iter (fun value -> add value twin) queue; twin

let to_seq queue : _ Seq.t =
  let rec from cell () = match cell with Nil -> Seq.Nil | Cell { value; next } -> Seq.Cons (value, from next) in
  may_unlink := false;
  from queue.first

let add_seq queue seq = Seq.iter (fun value -> add value queue) seq
let of_seq seq = let queue = create () in add_seq queue seq; queue
