(* An inline record is built before anything has looked at its variant. *)
type t = Plain of bool | Named of { low : int; high : float; name : string }

let () =
  let first, _ = (1, Named { low = 2; high = 2.5; name = "n" }) in
  print_int first
