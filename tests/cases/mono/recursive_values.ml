(* Values that contain themselves. *)
type node = { label : float; next : node }
type 'a stream = Cons of 'a * 'a stream Lazy.t

let rec ones = 1 :: twos and twos = 2 :: ones
let rec left = { label = 1.5; next = right } and right = { label = 2.5; next = left }
let rec sevens = Cons (7, lazy sevens)
let rec table = [| (fun n -> if n = 0 then "even" else table.(1) (n - 1)); (fun n -> if n = 0 then "odd" else table.(0) (n - 1)) |]

let rec fib =
  let known = Hashtbl.create 16 in
  fun n ->
    if not (Hashtbl.mem known n) then Hashtbl.add known n (if n < 2 then n else fib (n - 1) + fib (n - 2));
    Hashtbl.find known n

let () =
  Gc.full_major ();
  let (Cons (_, (lazy (Cons (seven, _))))) = sevens in
  Printf.printf "%d %g %b %d %s %d\n" (List.nth ones 1001) left.next.next.next.label (left.next.next == left) seven
    (table.(0) 7) (fib 80)
