(* Keeps a given number of small trees alive, and replaces each of them eight times, in a scattered order.
   The work is proportional to the live data, so the time spent collecting should be too. *)
type tree = Leaf | Node of tree * int * tree

let rec build label depth =
  if depth = 0 then Leaf else Node (build (2 * label) (depth - 1), label, build ((2 * label) + 1) (depth - 1))

let rec sum = function Leaf -> 0 | Node (left, label, right) -> sum left + label + sum right

let () =
  let count = read_int () in
  let forest = Array.init count (fun label -> build label 5) in
  for step = 1 to 8 * count do
    forest.(step * 7919 mod count) <- build step 5
  done;
  Printf.printf "%d\n" (Array.fold_left (fun total tree -> total + sum tree) 0 forest)
