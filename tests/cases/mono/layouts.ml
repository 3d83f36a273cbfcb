(* Each way of laying out data, held in arrays, fields and lists, then compared and hashed. *)
type colour = Red | Green | Blue
type shape = Dot | Circle of float | Box of int * int | Label of string
type point = { x : float; y : float }
type wide = { a : int; b : float; c : string; d : char; e : bool }
type cell = Empty | Full of { mutable weight : float; name : string } | Link of cell
type 'a rose = Rose of 'a * 'a rose list
type ping = Stop | Ping of pong and pong = { next : ping; count : int }

let report name values =
  let all = Array.of_list values and slot = ref (List.hd values) in
  Gc.minor ();
  print_string name;
  Array.iter (fun v -> slot := v; Printf.printf " %d" (Hashtbl.hash !slot)) all;
  print_char ' ';
  Array.iter
    (fun v -> List.iter (fun w -> print_char "<=>".[compare v w + 1]; if v = w then print_char '!') values)
    all;
  print_newline ()

let () =
  report "unit" [ () ];
  report "colour" [ Blue; Red; Green ];
  report "shape" [ Label "a"; Box (1, 2); Circle nan; Circle 1.5; Dot; Box (1, -2) ];
  report "point" [ { x = 1.; y = 2. }; { x = 1.; y = -0. }; { x = 1.; y = 0. } ];
  report "wide" [ { a = 1; b = 2.; c = "c"; d = 'd'; e = true }; { a = 1; b = 2.; c = ""; d = 'd'; e = false } ];
  report "cell" [ Link Empty; Full { weight = 1.; name = "n" }; Empty; Link (Link Empty) ];
  report "rose" [ Rose (1, [ Rose (2, []); Rose (3, [ Rose (4, []) ]) ]); Rose (1, []) ];
  report "ping" [ Stop; Ping { next = Stop; count = 1 }; Ping { next = Ping { next = Stop; count = 0 }; count = 1 } ];
  report "options" [ None; Some None; Some (Some None); Some (Some (Some "s")) ];
  report "lists" [ None; Some []; Some [ None ]; Some [ Some 1.5 ] ];
  report "pairs" [ Some (1, "b"); None; Some (1, "a") ];
  report "units" [ Some ((), ()); None ];
  report "results" [ Ok 1.5; Error (1, "e"); Ok 0.5 ];
  report "arrays" [ [| (1, 2.) |]; [||]; [| (0, 1.); (0, 2.) |] ];
  report "words" [ (1L, 2l); (-1L, 2l); (1L, -2l) ]
