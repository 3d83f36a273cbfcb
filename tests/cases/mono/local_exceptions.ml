(* Each run of [let exception] makes a new exception, equal only to itself. *)
let fresh () =
  let exception Local in
  (Local, (fun () -> Local), function Local -> true | _ -> false)

let () =
  let first, make_first, is_first = fresh () and second, _, _ = fresh () in
  Printf.printf "%b %b %b %b %b %b\n" (first == make_first ()) (first == second) (first = make_first ())
    (first = second) (is_first first) (is_first second)

let escape (type a) (body : (a -> unit) -> a) =
  let exception Return of a in
  try body (fun result -> raise (Return result)) with Return result -> result

let () =
  print_endline (escape (fun outer -> escape (fun inner -> outer "outer"; inner "inner"; "none") ^ "!"));
  print_float (escape (fun return -> return 1.5; 0.));
  print_newline ()

exception Described of int * string * float * bool * int list * int option
exception Named of { code : int; text : string }

let () =
  List.iter
    (fun e -> print_endline (Printexc.to_string e))
    [ Described (-1, "a\")", 2., true, [ 1 ], None); Not_found; Exit; Failure "x"; Match_failure ("f.ml", 1, 2);
      Assert_failure ("f.ml", 3, 4); Named { code = 1; text = "t" } ]
