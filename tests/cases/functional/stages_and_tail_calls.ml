(* Uncurrying must not repeat or delay effects, and dropping results must not break tail calls. *)
let counter () = let r = ref 0 in fun () -> incr r; !r
let rec staged n = print_string "stage "; fun x -> if x = 0 then n else staged (n + 1) (x - 1)
let rec cheap n = let k = n * 2 in fun x -> if x = 0 then k else cheap (n + 1) (x - 1)
let checked d = let q = 100 / d in fun x -> x + q
let reader r = let v = !r in fun x -> x + v

let[@inline never] rec ping n = if n = 0 then (1, 2.5) else pong (n - 1)
and[@inline never] pong n = if n = 0 then (3, 4.5) else ping (n - 1)

let rec swapping f g n = if n = 0 then 0 else f n + swapping g f (n - 1)

let () =
  let next = counter () in
  ignore (next ());
  Printf.printf "%d\n" (next ());
  let s = staged 1 in
  Printf.printf "%d\n" (s 2 + s 1);
  Printf.printf "%d\n" (cheap 0 5_000_000);
  (match checked (Sys.opaque_identity 0) with
   | f -> print_endline "late"; print_int (f 1)
   | exception Division_by_zero -> print_endline "early");
  let r = ref 1 in
  let read = reader r in
  r := 2;
  Printf.printf "%d\n" (read 0 + reader r 10);
  Printf.printf "%d %.1f\n" (fst (ping 70_000_001)) (snd (pong 3));
  Printf.printf "%d\n" (swapping succ (fun x -> x * x) 10)
