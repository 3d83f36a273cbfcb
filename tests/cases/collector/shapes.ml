(* Graphs that are long, wide, shared or cyclic survive both kinds of collection with their identities. *)
type node = { id : int; mutable next : node option; mutable back : node option }
type comb = Tip | Tooth of comb * int list

let ring count =
  let first = { id = 0; next = None; back = None } in
  let last = ref first in
  for id = 1 to count - 1 do
    let node = { id; next = None; back = Some !last } in
    !last.next <- Some node;
    last := node
  done;
  !last.next <- Some first;
  first

let rec walk first node sum =
  match node.next with
  | Some ({ back = Some back; _ } as next) when next != first && back == node -> walk first next (sum + next.id)
  | _ -> sum

let rec comb n spine = if n = 0 then spine else comb (n - 1) (Tooth (spine, [ n; n ]))
let rec teeth sum = function Tip -> sum | Tooth (rest, list) -> teeth (sum + List.hd list) rest

let () =
  let first = ring 100_000 and spine = comb 200_000 Tip and shared = ref 1 in
  let sharers = List.init 1000 (fun _ -> shared) and empties = List.init 10 (fun n -> Array.make (n mod 2) shared) in
  for round = 1 to 3 do
    ignore (Sys.opaque_identity (comb 100_000 Tip));
    if round = 2 then Gc.minor () else Gc.full_major ();
    incr shared;
    Printf.printf "%d %d %d %d\n" (walk first first 0) (teeth 0 spine)
      (List.fold_left (fun sum r -> sum + !r) 0 sharers)
      (List.fold_left (Array.fold_left (fun sum r -> sum + !r)) 0 empties)
  done
