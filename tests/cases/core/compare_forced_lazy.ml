(* A forced lazy value compares and hashes as its result does. One that is not forced holds a function. *)
let suspended x = lazy (Sys.opaque_identity x)
let forced x = let l = suspended x in ignore (Lazy.force l); l

let () =
  Printf.printf "%b %b %d\n" (forced [ 1 ] = forced [ 1 ]) (forced 1.5 < forced 1.) (compare (forced "a") (forced "b"));
  Printf.printf "%d %d\n" (Hashtbl.hash (forced 7)) (Hashtbl.hash (1, forced (2, "x"), 3));
  let l = suspended 1 in
  print_int (compare l l);
  try ignore (l = suspended 1) with Invalid_argument text -> print_endline text
