let rec countdown =
  let rec even = function 0 -> "even" | n -> countdown (n - 1)
  and odd = function 0 -> "odd" | n -> even (n - 1) in
  odd
let () = print_endline (countdown 4); print_endline (countdown 7)

let rec cycle = let rest = 1 :: cycle in 2 :: rest
let () = List.iter (fun i -> print_int (List.nth cycle i)) [0; 1; 2]; print_newline ()

(* These name themselves only in parts that are thrown away. *)
let rec number = let _unused = [number] in 7
let rec nothing : int option = let _unused () = nothing in None
let rec effect_only = let _unused = (effect_only, 1) in for i = 1 to 2 do print_int i done
let () = Printf.printf " %d %b\n" number (nothing = None)

exception Wrap of exn
let rec wrapped = Wrap wrapped
let rec cell = ref (fun n -> if n = 0 then 0 else 1 + !cell (n - 1))
let rec stream = lazy (1, fun () -> fst (Lazy.force stream) + 1)
let () = (match wrapped with Wrap (Wrap _) -> print_int (!cell 3) | _ -> ()); print_int (snd (Lazy.force stream) ())
