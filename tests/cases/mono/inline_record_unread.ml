(* An inline record whose variant is never taken apart. *)
type t = Plain of bool | Named of { low : int; high : float }

let () =
  let _pair = (Named { low = (print_int 1; 1); high = 2.5 }, 0) in
  print_newline ()
