let say text value = print_string text; value
let range ?(step = say "<default>" 1) ~first ~last () = (last - first) / step
let show n = Printf.printf " %d\n" n

let () = show (range ~last:(say "l" 9) ~first:(say "f" 1) ())
let () = let from_one = range ~first:1 in show (from_one ~step:2 ~last:9 ()); show (from_one ~last:5 ())
let () = show (range ?step:None ~first:0 ~last:3 ())

let scale ?(by = 2) n = by * n
let () = List.iter show (List.map scale [1; 2]); 3 |> scale |> show

let subtract ~from amount = from - amount
let () = show (subtract 10 3); List.iter show (List.map (fun from -> subtract 1 ~from) [5])

(* What a call gives past a missing argument is evaluated at once; optional arguments before it wait. *)
let staged ?(p = 0) ?(q = 0) ~a = print_string "<a>"; fun ~b ~c ~d -> p + q + a + b + c + d
let () = show (((say "f" staged) ~p:(say "p" 1) ~q:(say "q" 2) ~c:(say "c" 3) ~d:(say "d" 4)) |> fun rest -> rest ~a:5 ~b:6)
let () = show ((staged ~p:(say "p" 1) ~q:0 ~a:(say "a" 2) ~c:(say "c" 3) ~d:(say "d" 4)) |> fun rest -> say "|" (); rest ~b:6)
