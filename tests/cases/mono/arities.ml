(* Closures of one type with different numbers of parameters, and effects between the parameters. *)
let both a b = a + b
let staged a = Printf.printf "[%d]" a; fun b -> a * b
let triple a b c = (100 * a) + (10 * b) + c
let functions = [ both; staged; triple 7; ( - ); (fun a -> if a > 1 then succ else both a) ]

let () =
  List.iter (fun f -> Printf.printf "%d " (f 2 3)) functions;
  let waiting = List.map (fun f -> f 1) functions in
  print_string "| ";
  List.iter (fun f -> Printf.printf "%d " (f 5 + f 6)) waiting;
  print_newline ()

let twice f x = f (f x)
let () = Printf.printf "%d %g\n" (twice twice twice succ 0) (twice (twice sqrt) 65536.)
let () = Printf.printf "%d\n" (Fun.id Fun.id triple 1 2 3)
